# Downloads and builds pinned releases of the libraries, for -DSTRUCTLINGS_FETCH=ON.
include(FetchContent)

function(structlings_fetch name repository tag)
  FetchContent_Declare(${name}
    GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${tag} GIT_SHALLOW ON)
  FetchContent_MakeAvailable(${name})
  # Our warnings are not theirs to meet.
  get_property(folders TARGET ${name} PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
  set_target_properties(${name} PROPERTIES INTERFACE_SYSTEM_INCLUDE_DIRECTORIES "${folders}")
endfunction()

set(FMT_INSTALL OFF CACHE INTERNAL "")
set(JSON_Install OFF CACHE INTERNAL "")
set(Catch2_VERSION 3.4.0)

get_directory_property(our_options COMPILE_OPTIONS)
set_directory_properties(PROPERTIES COMPILE_OPTIONS "")
structlings_fetch(fmt fmtlib/fmt 10.2.1)
structlings_fetch(nlohmann_json nlohmann/json v3.11.3)
structlings_fetch(Catch2 catchorg/Catch2 v${Catch2_VERSION})
set_directory_properties(PROPERTIES COMPILE_OPTIONS "${our_options}")
