add_executable(engine-tests engines.cpp interpreter.cpp)
target_link_libraries(engine-tests PRIVATE structlings_engine catch_headers Catch2::Catch2WithMain
  -pthread)
target_compile_options(engine-tests PRIVATE -O0)
add_test(NAME engine/engines COMMAND engine-tests)
structlings_shell_tests(engine isolation.sh)
