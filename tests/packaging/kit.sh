# Another CMake project can use the kit, on a machine that has none of the course's libraries.
# shellcheck shell=bash disable=SC2154
# shellcheck source=tests/packaging/common.sh
source "$source_dir/tests/packaging/common.sh"

no_libraries=(--no-warn-unused-cli -DCMAKE_DISABLE_FIND_PACKAGE_{fmt,Catch2,nlohmann_json}"=ON")

consume() {
  # nvcc's linker takes only ASCII paths, and the scratch folder has an accent.
  plain=$(mktemp -d)
  trap 'rm -rf "$plain" "$scratch"' EXIT
  run 0 cmake -S "$source_dir/tests/packaging/consumer" -B "$plain" "${no_libraries[@]}" \
    -DCMAKE_CUDA_COMPILER="$(cache_entry STRUCTLINGS_NVCC)" -DCMAKE_CUDA_ARCHITECTURES=75 "$@"
  run 0 cmake --build "$plain"
  run 0 "$plain/consumer"
  equal "$out" "2 4 6, 0"
}

test_the_kit_is_found_after_it_is_installed_and_moved() {
  run 0 cmake -S "$source_dir" -B build -DSTRUCTLINGS_COURSE=OFF "${no_libraries[@]}"
  run 0 cmake --install build --prefix first
  mv first second
  consume -DCMAKE_PREFIX_PATH="$scratch/second"
}

test_the_kit_is_fetched_from_a_git_url() {
  copy_tracked origin
  publish origin
  consume -DKIT_REPOSITORY="file://$scratch/origin"
  equal "$(find "$plain" -name '*.o' -not -path '*/CompilerId*' -printf %f)" main.cu.o
}
