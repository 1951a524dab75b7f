add_executable(analysis-tests findings.cpp properties.cpp)
target_link_libraries(analysis-tests PRIVATE structlings_analysis catch_headers
  Catch2::Catch2WithMain)
target_compile_options(analysis-tests PRIVATE -O0)
add_test(NAME analysis/properties COMMAND analysis-tests)
