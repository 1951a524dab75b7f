cmake_minimum_required(VERSION 3.22)
file(STRINGS VERSION version LIMIT_COUNT 1)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS VERSION)
project(Structlings VERSION ${version} LANGUAGES CXX
        DESCRIPTION "A hands-on course on the ways structs go wrong in CUDA")

option(STRUCTLINGS_COURSE "Build the course, and not only the kit" ${PROJECT_IS_TOP_LEVEL})
option(STRUCTLINGS_FETCH "Download pinned libraries instead of using installed ones" OFF)
option(STRUCTLINGS_WERROR "Treat compiler warnings as errors" OFF)

list(PREPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(Kit)
if(NOT STRUCTLINGS_COURSE)
  return()
endif()

include(Settings)
include(Dependencies)
include(CompileByFolder)
include(Parts)

# Each can use only those before it.
foreach(part IN ITEMS support debuginfo ptx engine report heap analysis runtime render course roster judge bench
                      runner)
  add_subdirectory(common/${part})
endforeach()

set(CMAKE_CTEST_ARGUMENTS --no-tests=error)
enable_testing()
add_subdirectory(tests)
include(Install)
