# What the launcher builds, and how it hands over.
# shellcheck shell=bash disable=SC2154
# shellcheck source=tests/setup/machine.sh
source "$source_dir/tests/setup/machine.sh"

test_help_and_version_need_nothing() {
  bare_machine
  run 0 structlings --help
  contains "$out" "student-copy DIR"
  equal "$(awk 'length > 80' <<<"$out")" ""
  run 0 structlings check --help
  contains "$out" "--no-gpu"
  run 0 structlings --version
  equal "$out" "structlings $(<"$source_dir/VERSION")"
  run 2 structlings chek
  contains "$err" 'no command "chek"'
  holds test ! -e "$checkout/build"
  equal "$(<"$calls")" ""
}

test_help_names_every_command_of_the_runner() {
  local command commands
  commands=$("$build_dir/bin/structlings" --help | awk '/^  [a-z]/ { print $1 }')
  contains "$commands" grade
  for command in $commands; do
    run 0 "$source_dir/structlings" help "$command"
    contains "$out" "usage: ./structlings $command"
    equal "$out" "$("$build_dir/bin/structlings" help "$command")"
    # nvcc passes even --help on.
    [[ $command == nvcc ]] || equal "$out" "$("$build_dir/bin/structlings" "$command" --help)"
  done
  run 0 "$source_dir/structlings" --help
  equal "$out" "$("$build_dir/bin/structlings" --help)"
}

test_arguments_folder_and_status_reach_the_runner() {
  ready_machine
  ln -s "$checkout/structlings" link
  run 3 on_machine runner_status=3 ./link check --file 'a b.cu' '' '*'
  equal "$out" "<check><--file><a b.cu><><*> in $scratch"
  contains "$err" "Building: 100%"
}

test_only_what_a_command_needs_is_built() {
  ready_machine
  run 0 structlings list
  equal "$(grep ^built "$calls")" "built structlings"
  run 0 structlings check
  equal "$(count_calls ^built)" 3
}

test_the_first_build_says_what_to_read_meanwhile() {
  ready_machine
  mkdir -p "$checkout"/lessons/{09-first,10-second}
  touch "$checkout"/lessons/{,09-first/,10-second/}README.md
  run 0 structlings list
  contains "$err" "read the first lesson: checkout/lessons/09-first/README.md"
  run 0 structlings check
  lacks "$err" Meanwhile
}

test_an_up_to_date_run_is_silent_and_starts_no_build_tool() {
  ready_machine
  run 0 structlings check
  run 0 structlings check
  rm "$machine"/bin/{cmake,ninja}
  run 0 structlings check
  equal "$err" ""
}

test_a_changed_source_is_rebuilt() {
  ready_machine
  run 0 structlings list
  run 0 structlings list
  sleep 0.1
  sed -i 's/ in / now in /' "$checkout/common/runner"
  run 0 structlings list
  contains "$out" "now in"
}

test_two_at_once_build_once() {
  ready_machine
  export build_seconds=1
  structlings check >first 2>&1 &
  run 0 structlings check
  holds wait $!
  contains "$(<first)" "<check>"
  contains "$out" "<check>"
  equal "$(count_calls ^built)" 3
}

test_make_serves_where_ninja_cannot_be_had() {
  ready_machine
  type -P make >/dev/null || exit 77
  rm "$machine"/bin/{ninja,sudo}
  stand_in make "exec $(type -P make) \"\$@\"" # make cannot lie in a path with a space.
  run 0 structlings list
  contains "$out" "<list>"
  contains "$err" "Building: 100%"
}

test_a_moved_checkout_still_works() {
  ready_machine
  run 0 structlings list
  mv "$checkout" moved
  run 0 on_machine moved/structlings list
  contains "$(<moved/build/CMakeCache.txt)" "CMAKE_HOME_DIRECTORY:INTERNAL=$scratch/moved"
}

test_a_failed_build_is_shown_and_not_remembered_as_done() {
  ready_machine
  echo 'fi' >>"$checkout/common/runner"
  run 2 structlings list
  run 2 structlings list
  contains "$err" "syntax error"
  contains "$err" "$checkout/build/build.log"
  run 2 structlings doctor
  contains "$out" "the last one failed"
}

test_slow_suites_run_only_with_all() {
  ready_machine
  run 0 structlings test
  contains "$out" "out of 2"
  run 0 structlings test --all
  contains "$out" "out of 3"
  run 1 on_machine test_status=1 "$checkout/structlings" test
}

test_one_lesson_can_be_tested() {
  ready_machine
  run 0 structlings test 9
  contains "$out" "09-five-floats"
  contains "$out" "out of 1"
  run 2 structlings test 99
  contains "$err" "no lesson 99"
  run 2 structlings test --fast
  run 2 structlings test 1 2
}
