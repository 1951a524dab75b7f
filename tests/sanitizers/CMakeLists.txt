# The unit tests of the engine and of the analysis, under AddressSanitizer and UBSan. To keep this
# cheap, nothing is optimised.
file(GLOB tests CONFIGURE_DEPENDS ../engine/*.cpp ../analysis/*.cpp)
set(common "${PROJECT_SOURCE_DIR}/common")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS
  "${common}/ptx/*.cpp" "${common}/engine/*.cpp" "${common}/analysis/*.cpp")
foreach(source IN LISTS sources)
  string(REGEX REPLACE ".*/([^/]+)/[^/]+$" "\\1" folder "${source}")
  set_property(SOURCE "${source}" PROPERTY UNITY_GROUP ${folder})
endforeach()

add_executable(sanitized-tests EXCLUDE_FROM_ALL ${sources} ${tests} mistakes.cpp)
set_target_properties(sanitized-tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP
  EXPORT_COMPILE_COMMANDS OFF)
set(sanitize -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
target_compile_options(sanitized-tests PRIVATE ${sanitize} -O0 -g1 -D_GLIBCXX_ASSERTIONS)
target_link_libraries(sanitized-tests PRIVATE ${sanitize} structlings_debuginfo structlings_report
  catch_headers Catch2::Catch2WithMain -pthread)

add_test(NAME sanitizers/build
  COMMAND "${CMAKE_COMMAND}" --build "${PROJECT_BINARY_DIR}" --target sanitized-tests)
set_tests_properties(sanitizers/build PROPERTIES FIXTURES_SETUP sanitized RUN_SERIAL ON LABELS slow)

add_test(NAME sanitizers/unit_tests COMMAND sanitized-tests)
set_tests_properties(sanitizers/unit_tests PROPERTIES FIXTURES_REQUIRED sanitized LABELS slow
  FAIL_REGULAR_EXPRESSION "Sanitizer|runtime error|No tests ran")

# Each sanitizer must stop a mistake that is made on purpose.
foreach(mistake IN ITEMS heap-buffer-overflow shift)
  add_test(NAME sanitizers/finds_${mistake} COMMAND sanitized-tests ${mistake})
  set_tests_properties(sanitizers/finds_${mistake} PROPERTIES FIXTURES_REQUIRED sanitized LABELS slow
    PASS_REGULAR_EXPRESSION "(AddressSanitizer|runtime error): ${mistake}"
    FAIL_REGULAR_EXPRESSION "went on")
endforeach()

# This twin is never built: it is there for clang-tidy.
add_library(sanitized-mistakes OBJECT EXCLUDE_FROM_ALL mistakes.cpp)
target_link_libraries(sanitized-mistakes PRIVATE catch_headers)
