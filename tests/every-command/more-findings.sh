# shellcheck shell=bash disable=SC2154
# shellcheck source=tests/every-command/common.sh
source "$source_dir/tests/every-command/common.sh"

test_a_right_answer() {
  agree right 0
  equal "$found" ''
}

test_an_overrun_with_its_name() {
  agree out-of-bounds 1
  contains "$found" '"kind":"out-of-bounds" "line":6 "member":"springs"'
}

test_a_device_variable_that_the_host_sets() {
  agree device-pointer-on-host 1
  contains "$found" '"kind":"device-pointer-on-host" "line":12 '
}

test_a_host_function_in_a_kernel() {
  agree host-function-on-device 1
  contains "$found" '"kind":"host-function-on-device" "line":8 '
}

test_a_barrier_that_some_threads_skip() {
  agree barrier-divergence 1
  contains "$found" '"kind":"barrier-divergence" "line":11 '
}
