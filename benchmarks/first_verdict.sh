#!/usr/bin/env bash
# usage: benchmarks/first_verdict.sh [-n RUNS] [COMMIT...]
# Times a fresh clone of each commit (HEAD if none is given) from its first command to the verdict on
# lesson 01. The commits take turns. It prints the medians, and each one's ratio to the first's.
# Installing is not timed, so the libraries of every commit must be installed already.
set -euo pipefail
export LC_ALL=C
root=$(readlink -f -- "$(dirname -- "${BASH_SOURCE[0]}")/..")

runs=3
if [[ ${1-} == -n ]]; then
  runs=${2-}
  [[ $runs =~ ^[1-9][0-9]*$ ]] || { echo "-n takes a number of runs" >&2 && exit 2; }
  shift 2
fi
(($#)) || set -- HEAD
commits=()
for name; do commits+=("$(git -C "$root" rev-parse --short --verify "$name^{commit}")"); done
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# A new learner has no compiler cache, and builds on every core.
unset "${!STRUCTLINGS_@}" CMAKE_CXX_COMPILER_LAUNCHER CMAKE_BUILD_PARALLEL_LEVEL
export CCACHE_DISABLE=1 STRUCTLINGS_CACHE=$scratch/clone/.cache

# Appends the wall and the CPU seconds to the commit's file.
measure() {
  local TIMEFORMAT='%R %U %S'
  rm -rf "$scratch/clone"
  git clone --quiet --no-checkout "$root" "$scratch/clone"
  git -C "$scratch/clone" checkout --quiet --detach "$1"
  { time "$scratch/clone/structlings" check 1 --no-gpu >"$scratch/output" 2>&1 || true; } 2>"$scratch/time"
  grep -q host-pointer-on-device "$scratch/output" || { cat "$scratch/output" >&2 && exit 2; }
  awk '{ print $1, $2 + $3 }' "$scratch/time" >>"$scratch/$1"
}

median() {
  cut -d ' ' -f "$2" "$scratch/$1" | sort -n |
    awk '{ v[NR] = $1 } END { print (v[int((NR + 1) / 2)] + v[int(NR / 2) + 1]) / 2 }'
}

for ((run = 0; run < runs; ++run)); do
  for commit in "${commits[@]}"; do measure "$commit"; done
done
printf '%-10s %7s %7s %6s   (%s cores)\n' commit 'wall s' 'CPU s' ratio "$(nproc)"
for commit in "${commits[@]}"; do
  echo "$commit $(median "$commit" 1) $(median "$commit" 2) $(median "${commits[0]}" 1)" |
    awk '{ printf "%-10s %7.1f %7.1f %6.2f\n", $1, $2, $3, $2 / $4 }'
done
