# release-1/ holds what commit 2554340 wrote, and release-2/ what 627e615 wrote. Neither is made again.
add_executable(compatibility-tests reports.cpp)
target_link_libraries(compatibility-tests PRIVATE structlings_report nlohmann_json::nlohmann_json
  catch_headers Catch2::Catch2WithMain)
target_compile_definitions(compatibility-tests PRIVATE FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
add_test(NAME compatibility/reports COMMAND compatibility-tests)
structlings_shell_tests(compatibility commands.sh)
structlings_shell_tests(compatibility release-2.sh)

# The test of a teacher's own lesson, built as tests/lessons builds one.
add_library(kept-lesson MODULE release-2/course/tests/lessons/97-kept-lesson.cpp)
set_target_properties(kept-lesson PROPERTIES PREFIX "" OUTPUT_NAME 97-kept-lesson
  LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
target_include_directories(kept-lesson PRIVATE release-2/course/lessons/97-kept-lesson ../lessons)
target_link_libraries(kept-lesson PRIVATE catch_headers cuda_headers fmt::fmt)
