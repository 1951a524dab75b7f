# The guards against a suite that passes without testing anything.
# shellcheck shell=bash disable=SC2154

# ends_with STATUS BODY: how the harness ends on a test with this body.
ends_with() {
  printf '%s\n' "one() { $2; }" >one.sh
  run "$1" bash "$source_dir/tests/setup/harness.sh" "$source_dir" "$build_dir" "$PWD/one.sh" one
}

test_a_test_that_checks_nothing_fails() {
  ends_with 0 'equal a a'
  ends_with 1 'while false; do equal a a; done'
  contains "$err" "checked nothing"
}

test_the_sandbox_may_be_skipped_only_outside_ci() {
  mkdir tools
  printf '%s\n' '#!/bin/sh' 'exit 1' >tools/bwrap
  chmod +x tools/bwrap
  local body="source ${source_dir@Q}/tests/grade/sandbox.sh; needs_bubblewrap"
  PATH=$PWD/tools:$PATH CI='' ends_with 77 "$body"
  PATH=$PWD/tools:$PATH CI=true ends_with 1 "$body"
  contains "$err" "may not skip"
}

test_a_filter_that_matches_nothing_fails() {
  mkdir -p project/tests/{harness,unit}
  cp "$source_dir/tests/CMakeLists.txt" project/tests
  cp "$source_dir"/tests/harness/* project/tests/harness
  printf '%s\n' 'cmake_minimum_required(VERSION 3.22)' 'project(P NONE)' 'enable_testing()' \
    'add_subdirectory(tests)' >project/CMakeLists.txt
  local configure=(cmake -S project -B build -DCMAKE_MODULE_PATH="$source_dir/cmake")
  touch project/tests/unit/{CMakeLists.txt,empty.sh}
  run 1 "${configure[@]}"
  contains "$(xargs <<<"$err")" "has no tests"
  echo 'structlings_shell_tests(unit empty.sh)' >project/tests/unit/CMakeLists.txt
  run 1 "${configure[@]}"
  contains "$(xargs <<<"$err")" "has no function"
  printf '%s\n' "add_test(NAME unit/some COMMAND [[$build_dir/bin/ptx-tests]])" \
    "add_test(NAME unit/none COMMAND [[$build_dir/bin/ptx-tests]] [misspelt])" >project/tests/unit/CMakeLists.txt
  run 0 "${configure[@]}"
  run 0 ctest --test-dir build --no-tests=error -R unit/some
  run 8 ctest --test-dir build -R unit/none
}
