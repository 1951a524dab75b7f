include(ShellTests)
include_directories("${PROJECT_SOURCE_DIR}/common")

file(GLOB suites CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/*/CMakeLists.txt")
# It sets a rule for the tests of all the others, so it comes last.
set(last "${CMAKE_CURRENT_SOURCE_DIR}/harness/CMakeLists.txt")
if(last IN_LIST suites)
  list(REMOVE_ITEM suites "${last}")
  list(APPEND suites "${last}")
endif()
foreach(suite IN LISTS suites)
  get_filename_component(folder "${suite}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()
