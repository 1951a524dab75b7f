#!/usr/bin/env bash
# usage: benchmarks/layouts/time.sh PROGRAM [RECORDS]
# Times each pair of PROGRAM.cu on the GPU, and prints the table that errors.py reads.
set -euo pipefail
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
nvcc -std=c++17 -O2 -arch=native -o "$folder/pairs" "$(dirname -- "${BASH_SOURCE[0]}")/${1:?name a program of this folder, such as words}.cu"
records=${2:-$((1 << 25))}
printf 'pair\tchange\tbefore_ms\tafter_ms\n'
"$folder/pairs" | while read -r pair change; do
  before=$("$folder/pairs" "$pair" "$records" before time)
  after=$("$folder/pairs" "$pair" "$records" after time)
  printf '%s\t%s\t%s\t%s\n' "$pair" "$change" "$before" "$after"
done
