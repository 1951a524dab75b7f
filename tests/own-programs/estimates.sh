# The speed-ups that `layout` estimates, against the times that were recorded on a GPU.
# shellcheck shell=bash disable=SC2154
# shellcheck source=tests/own-programs/common.sh
source "$source_dir/tests/own-programs/common.sh"

test_estimates_agree_with_the_recorded_times() {
  STRUCTLINGS=$build_dir/bin/structlings run 0 python3 "$source_dir/benchmarks/layouts/errors.py"
  local set
  for set in applications held-out lessons programs words; do contains "$out" "$set: "; done
}

test_the_pairs_run_in_both_layouts() {
  run 0 structlings nvcc -std=c++17 -o pairs "$source_dir/benchmarks/layouts/programs.cu"
  run 0 structlings launch -- ./pairs
  local pair pairs
  mapfile -t pairs < <(cut -f 1 <<<"$out")
  holds test "${#pairs[@]}" -ge 30
  for pair in "${pairs[@]}"; do
    run 0 structlings launch -- ./pairs "$pair" 1024 before
    run 0 structlings launch -- ./pairs "$pair" 1024 after
  done
}
