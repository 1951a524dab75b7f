# The simulator, for a project that finds the installed package. docs/own-code.md shows its use.
if(TARGET Structlings::simulator)
  return()
endif()
get_filename_component(_structlings_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

add_executable(Structlings::structlings IMPORTED)
set_target_properties(Structlings::structlings PROPERTIES
  IMPORTED_LOCATION "${_structlings_prefix}/bin/structlings")

add_library(Structlings::simulator SHARED IMPORTED)
set_target_properties(Structlings::simulator PROPERTIES
  IMPORTED_LOCATION "${_structlings_prefix}/lib/structlings/lib/libstructlings_sim.so")
# These keep a fault in plain host code on its own line.
target_compile_options(Structlings::simulator INTERFACE
  "$<$<COMPILE_LANGUAGE:C,CXX>:-g;-fno-optimize-sibling-calls>")
# A test that never calls CUDA must still load it, for its report.
target_link_options(Structlings::simulator INTERFACE "$<HOST_LINK:LINKER:--no-as-needed>")
unset(_structlings_prefix)

# Compiles these targets with `structlings nvcc`, and links the simulator in place of the CUDA
# runtime. CTest then runs each executable among them through `structlings launch`, which
# fails on a fault, unless the file after SUPPRESS lists it.
function(structlings_simulate)
  cmake_parse_arguments(PARSE_ARGV 0 given "" SUPPRESS "")
  set(targets ${given_UNPARSED_ARGUMENTS})
  set(options "")
  if(DEFINED given_SUPPRESS)
    get_filename_component(list "${given_SUPPRESS}" ABSOLUTE)
    set(options --suppress "${list}")
  elseif(given_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "structlings_simulate: SUPPRESS needs the name of a file")
  endif()
  get_target_property(launcher Structlings::structlings IMPORTED_LOCATION)
  set(property TEST_LAUNCHER)
  if(CMAKE_VERSION VERSION_LESS 3.29)
    set(property CROSSCOMPILING_EMULATOR)
  endif()
  # Set as properties, so that it does not matter which form of target_link_libraries the project uses.
  set_property(TARGET ${targets} APPEND PROPERTY LINK_LIBRARIES Structlings::simulator)
  set_property(TARGET ${targets} APPEND PROPERTY INTERFACE_LINK_LIBRARIES Structlings::simulator)
  set_property(TARGET ${targets} PROPERTY ${property} "${launcher}" launch ${options} --)
  set_target_properties(${targets} PROPERTIES CUDA_RUNTIME_LIBRARY None CUDA_ARCHITECTURES OFF
    CUDA_COMPILER_LAUNCHER "${launcher};nvcc"
    RULE_LAUNCH_LINK "sh \"${CMAKE_CURRENT_FUNCTION_LIST_DIR}/link-launcher.sh\" \"${launcher}\"")
endfunction()
