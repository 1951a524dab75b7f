# The speed-ups that `layout` estimates, against the times that were recorded on a GPU.
# shellcheck shell=bash disable=SC2154
# shellcheck source=tests/own-programs/common.sh
source "$source_dir/tests/own-programs/common.sh"

test_estimates_agree_with_the_recorded_times() {
  STRUCTLINGS=$build_dir/bin/structlings run 0 python3 "$source_dir/benchmarks/layouts/errors.py"
  local set
  for set in applications held-out lessons programs words; do contains "$out" "$set: "; done
}
