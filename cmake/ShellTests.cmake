# Makes a CTest test, SUITE/NAME, of each function test_NAME in a script that uses
# tests/setup/harness.sh. Further arguments are test properties.
function(structlings_shell_tests suite script)
  set(script "${CMAKE_CURRENT_SOURCE_DIR}/${script}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${script}")
  file(STRINGS "${script}" functions REGEX "^test_[A-Za-z0-9_]+ *\\(\\)")
  string(REGEX MATCHALL "test_[A-Za-z0-9_]+ *\\(\\)" functions "${functions}")
  if(NOT functions)
    message(FATAL_ERROR "${script} has no function test_NAME()")
  endif()
  foreach(function IN LISTS functions)
    string(REGEX REPLACE "^test_([A-Za-z0-9_]+).*" "\\1" name "${function}")
    add_test(NAME ${suite}/${name} COMMAND bash "${PROJECT_SOURCE_DIR}/tests/setup/harness.sh"
      "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}" "${script}" test_${name})
    set_tests_properties(${suite}/${name} PROPERTIES TIMEOUT 600 ${ARGN})
  endforeach()
endfunction()
