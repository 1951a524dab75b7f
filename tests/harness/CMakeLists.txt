# Nothing may pass because no test ran.
structlings_shell_tests(harness harness.sh)

get_directory_property(suites DIRECTORY .. SUBDIRECTORIES)
list(FILTER suites EXCLUDE REGEX "/(lessons|harness)$")
set(rules "")
foreach(suite IN LISTS suites)
  get_directory_property(tests DIRECTORY "${suite}" TESTS)
  get_directory_property(listed_later DIRECTORY "${suite}" TEST_INCLUDE_FILES)
  if(NOT tests AND NOT listed_later)
    message(FATAL_ERROR "${suite} has no tests")
  endif()
  # Catch2 2 succeeds when its filter matches nothing, so its words are looked for. CMake 3.22
  # cannot set that for a test of another folder, but CTest can.
  foreach(test IN LISTS tests)
    string(APPEND rules "set_tests_properties([[${test}]] PROPERTIES FAIL_REGULAR_EXPRESSION [[No tests ran]])\n")
  endforeach()
endforeach()
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/rules.cmake" "${rules}")
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${CMAKE_CURRENT_BINARY_DIR}/rules.cmake")
