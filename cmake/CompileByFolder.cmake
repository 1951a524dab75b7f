include_guard()

# A unit is compiled in one of three ways. The simulator is optimised, and the folders in which a
# simulated program spends its time are hot. Fusing a product with a sum would change results from
# one host to another. At -O2, g++ 13 sees an overrun in {fmt} 9 that cannot happen.
set(plain_options -fPIC)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # g++ then rarely collects its garbage, which saves time and costs little memory. The code is the same.
  list(APPEND plain_options --param=ggc-min-heapsize=524288)
endif()
set(optimised_options ${plain_options} -O1 -fno-semantic-interposition -fno-math-errno -ffp-contract=off)
set(hot_options ${optimised_options} -O2 -ftree-vectorize -Wno-array-bounds -Wno-stringop-overflow)

# The standard headers take over a second of every unit, so they are precompiled for each of the
# three: g++ may crash if a unit's options differ from theirs. Every unit pays for what these headers
# instantiate, so add only one that most units use. A compiler cache gains more without them.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  file(CONFIGURE OUTPUT empty.cpp CONTENT "")
  foreach(level IN ITEMS plain optimised hot)
    add_library(${level}_headers OBJECT EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/empty.cpp")
    target_link_libraries(${level}_headers PRIVATE fmt::fmt)
    target_compile_options(${level}_headers PRIVATE ${${level}_options})
    target_precompile_headers(${level}_headers PRIVATE <fmt/core.h> <algorithm> <array> <atomic>
      <cmath> <deque> <functional> <map> <memory> <optional> <set> <span> <unordered_map> <vector>)
  endforeach()
endif()

# Gives the unit of one folder the options and the headers of a level. CMake's own REUSE_FROM
# allows only one level for a whole target.
function(structlings_set_level target folder level)
  set(unit "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${folder}_cxx.cxx")
  set_property(SOURCE "${unit}" PROPERTY COMPILE_OPTIONS ${${level}_options})
  if(TARGET ${level}_headers)
    set(headers "${PROJECT_BINARY_DIR}/CMakeFiles/${level}_headers.dir/cmake_pch.hxx")
    set_property(SOURCE "${unit}" APPEND PROPERTY COMPILE_OPTIONS -Winvalid-pch -include "${headers}")
    set_property(SOURCE "${unit}" PROPERTY OBJECT_DEPENDS "${headers}.gch")
    add_dependencies(${target} ${level}_headers)
  endif()
endfunction()

# structlings_compile_by_folder(TARGET [OPTIMISED] [HOT folder...])
#
# Compiles a target's sources as one unit for each folder. Most of a small file's time goes into
# headers and templates, and a learner waits for this build. Call it when the target is complete.
function(structlings_compile_by_folder target)
  cmake_parse_arguments(PARSE_ARGV 1 is OPTIMISED "" HOT)
  get_target_property(sources ${target} SOURCES)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    get_filename_component(folder "${source}" ABSOLUTE)
    get_filename_component(folder "${folder}" DIRECTORY)
    get_filename_component(folder "${folder}" NAME)
    set_property(SOURCE "${source}" PROPERTY UNITY_GROUP "${folder}")
    if(folder IN_LIST is_HOT)
      structlings_set_level(${target} ${folder} hot)
    elseif(is_OPTIMISED)
      structlings_set_level(${target} ${folder} optimised)
    else()
      structlings_set_level(${target} ${folder} plain)
    endif()
  endforeach()

  # Nothing needs this twin built. It puts each file in compile_commands.json, for editors and
  # clang-tidy.
  add_library(${target}_by_file OBJECT EXCLUDE_FROM_ALL ${sources})
  foreach(property IN ITEMS LINK_LIBRARIES COMPILE_DEFINITIONS INCLUDE_DIRECTORIES)
    get_property(value TARGET ${target} PROPERTY ${property})
    set_property(TARGET ${target}_by_file PROPERTY ${property} "${value}")
  endforeach()
endfunction()
