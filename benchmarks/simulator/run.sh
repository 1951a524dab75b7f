#!/usr/bin/env bash
# Times the simulator, with all its checks, beside Oclgrind with one thread and default options.
# Oclgrind's start-up is a run of one work-group on the same buffers, and is subtracted.
# With another checkout, it also times each kernel and a tiled matrix product on both simulators, in
# turns, and gives the pair whose ratio is the median.
# usage: benchmarks/simulator/run.sh [RUNS [CHECKOUT]]    (medians of 5 by default)
set -euo pipefail
export LC_ALL=C
other=${2:+$(realpath -- "$2")}
cd "$(dirname -- "$0")"
runs=${1:-5}
threads=$((1 << 20))
command -v oclgrind-kernel >/dev/null || { echo "Install Oclgrind (package oclgrind)." >&2; exit 2; }
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp kernels.cl "$scratch"
export STRUCTLINGS_CACHE=${STRUCTLINGS_CACHE:-$scratch/cache}

median() { for ((i = 0; i < runs; ++i)); do "$@"; done | sort -n | sed -n "$(((runs + 1) / 2))p"; }

# CHECKOUT FILE ARGUMENT...: prints a line that begins with the seconds.
simulate() {
  "$1/structlings" sim "$2" --time-limit 600 -- "${@:3}" 2>"$scratch/log" |
    sed -n 's/^seconds //; /^[0-9]/p' || { cat "$scratch/log" >&2; exit 1; }
}
ours() { simulate ../.. kernels.cu "$@"; }

# NAME, the global size, the local size, and then one line for each argument.
oclgrind() (
  cd "$scratch"
  printf '%s\n' kernels.cl "$@" >run.sim
  TIMEFORMAT=%R
  { time oclgrind-kernel --num-threads 1 run.sim >&3 2>&3; } 3>&2 2>&1
)

compare() {
  local name=$1 count=$2 global=$3 group=$4 ours_line whole start_up
  shift 4
  ours_line=$(median ours "$name" "$count")
  whole=$(median oclgrind "$name" "$global" "$group" "$@")
  start_up=$(median oclgrind "$name" "$group" "$group" "$@")
  awk -v name="$name" -v count="$count" -v whole="$whole" -v start_up="$start_up" '{
    printf "%-10s %9d threads: %6.3f s; Oclgrind %6.2f s; %3.0fx\n",
      name, count, $1, whole - start_up, (whole - start_up) / $1 }' <<<"$ours_line"
}

floats() { echo "<size=$((4 * $1)) float fill=1>"; }
compare sum $threads "$threads 1 1" "256 1 1" "$(floats $((3 * threads)))" "$(floats $threads)"
compare transpose $threads "1024 1024 1" "16 16 1" "$(floats $threads)" "$(floats $threads)" \
  "<size=4 fill=1024>" "<size=4 fill=1024>"
compare collatz $((threads / 16)) "$((threads / 16)) 1 1" "256 1 1" "$(floats $((threads / 16)))"

for count in $threads $((10 * threads)); do
  median ours sum "$count" | awk -v count="$count" '{
    printf "sum        %9d threads: %6.3f s; %d MB on the device, %d MB in all\n", count, $1, $2, $3 }'
done

[[ -n $other ]] || exit 0

# FILE ARGUMENT...: one run here and one in the other checkout.
pair() {
  local here there
  here=$(simulate ../.. "$@") && there=$(simulate "$other" "$@") || exit 1
  awk -v here="${here%% *}" -v there="${there%% *}" 'BEGIN {
    printf "%.2fx: %.3f s, and %.3f s in the other checkout\n", there / here, here, there }'
}

side_by_side() {
  printf '%-10s ' "$1"
  median pair "${@:2}"
}

side_by_side sum kernels.cu sum $threads
side_by_side transpose kernels.cu transpose $threads
side_by_side collatz kernels.cu collatz $((threads / 16))
side_by_side matmul ../growth/tiled-matmul.cu 384
