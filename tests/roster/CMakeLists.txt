add_executable(roster-tests archives.cpp roster.cpp)
target_link_libraries(roster-tests PRIVATE structlings_roster libarchive catch_headers
  Catch2::Catch2WithMain)
target_compile_definitions(roster-tests PRIVATE CHECKOUT="${PROJECT_SOURCE_DIR}")
structlings_compile_by_folder(roster-tests)
add_test(NAME roster/units COMMAND roster-tests)
