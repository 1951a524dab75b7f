# The other ways to get the libraries. Stand-ins take the place of downloads.
# shellcheck shell=bash disable=SC2154

configure() {
  run 0 cmake -S "$source_dir" -B build -DSTRUCTLINGS_WERROR=ON \
    -DCMAKE_CUDA_COMPILER="$(cache_entry STRUCTLINGS_NVCC)" "$@"
}

test_fetched_libraries_replace_the_installed_ones() {
  local name options=()
  for name in fmt nlohmann_json Catch2; do
    mkdir -p "$name/include"
    touch "$name/$name-source.cpp"
    cat >"$name/CMakeLists.txt" <<PROJECT
add_library($name STATIC $name-source.cpp)
add_library($name::$name ALIAS $name)
add_library($name::${name}WithMain ALIAS $name)
target_include_directories($name PUBLIC include)
PROJECT
    options+=("-DFETCHCONTENT_SOURCE_DIR_${name^^}=$scratch/$name" "-DCMAKE_DISABLE_FIND_PACKAGE_$name=ON")
  done
  configure -DSTRUCTLINGS_FETCH=ON -DFETCHCONTENT_FULLY_DISCONNECTED=ON "${options[@]}"
  local ours theirs
  ours=$(grep '"command".*judge/main.cpp' build/compile_commands.json)
  theirs=$(grep '"command".*fmt-source.cpp' build/compile_commands.json)
  contains "$ours" "-isystem \\\"$scratch/Catch2/include"
  contains "$ours" CATCH2_MAJOR=3
  contains "$ours" -Werror
  contains "$theirs" -fPIC
  lacks "$theirs" -Werror
}

test_a_catch2_with_no_main_gets_one() {
  [[ -f /usr/include/catch2/catch.hpp ]] || exit 77 # Catch2 3 always has a main.
  mkdir catch
  echo 'add_library(Catch2::Catch2 INTERFACE IMPORTED)
        set(Catch2_VERSION 2.13.8)' >catch/Catch2Config.cmake
  configure -DCatch2_DIR="$scratch/catch"
  run 0 cmake --build build --target structlings-judge
  run 2 build/bin/structlings-judge
  contains "$err" usage
  contains "$(nm -DC build/bin/structlings-judge | grep Catch::Session::run)" " T "
}
