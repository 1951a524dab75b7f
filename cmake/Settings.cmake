# Compiler settings and output folders that every target shares.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON) # With make, a library does not wait for those that it uses.
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

# With no build type nothing is optimised but the targets that ask for it, and nothing has debug
# information: a learner waits for this build.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
if(STRUCTLINGS_WERROR)
  add_compile_options(-Werror)
endif()

# Sets `result` to the C++ sources in and below the current folder.
function(structlings_sources result)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/*.cpp")
  set(${result} "${sources}" PARENT_SCOPE)
endfunction()
