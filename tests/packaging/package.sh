# The package runs the course from anywhere, read-only, with no checkout.
# shellcheck shell=bash disable=SC2154
# shellcheck source=tests/site/common.sh
source "$source_dir/tests/site/common.sh"

lesson=01-shallow-copy

# Sets `tree` to a read-only, unpacked package, and goes to an empty folder.
unpack() {
  run 0 cpack -G TGZ --config "$build_dir/CPackConfig.cmake" -B "$scratch/packed"
  tree=$scratch/opt
  mkdir "$tree" desk
  tar -xf packed/structlings-*.tar.gz -C "$tree" --strip-components 1
  rm -r packed
  chmod -R a-w "$tree"
  cd desk || exit
}

export STRUCTLINGS_CACHE='' # The cache lies in the checkout.

test_the_package_runs_the_course_and_stays_unchanged() {
  unpack
  local before
  before=$(fingerprint "$tree")
  run 0 "$tree/bin/structlings"
  contains "$out" "work/$lesson.cu"
  run 1 "$tree/bin/structlings" check --no-gpu --json verdict.json
  contains "$(<verdict.json)" host-pointer-on-device
  cp "$tree/share/structlings/solutions/$lesson/fixed.cu" "work/$lesson.cu"
  run 0 "$tree/bin/structlings" check 1 --no-gpu
  run 0 "$tree/bin/structlings" check --no-gpu --file "$source_dir/solutions/02-deep-copy/fixed.cu" 2
  run 0 "$tree/bin/structlings" solution 1
  run 0 "$tree/bin/structlings" doctor
  contains "$out" "ok      simulator"
  equal "$(fingerprint "$tree")" "$before"
}

# fetch URL: the whole reply of a server on this machine.
fetch() {
  [[ $1 =~ ^http://(127\.0\.0\.1):([0-9]+)(/.*) ]] || return 1
  {
    printf 'GET %s HTTP/1.1\r\nHost: %s:%s\r\nConnection: close\r\n\r\n' "${BASH_REMATCH[3]}" "${BASH_REMATCH[@]:1:2}" >&3
    timeout 30 cat <&3
  } 3<>"/dev/tcp/${BASH_REMATCH[1]}/${BASH_REMATCH[2]}"
}

test_the_package_serves_without_node_and_its_pages_hold_no_answer() {
  type -P npm >/dev/null || skip_outside_ci "there is no Node.js to build the pages with"
  unpack
  local site=$tree/share/structlings/served-site folder folders line
  make_copy
  equal "$(count_answers "$site")" 0
  equal "$(find "$site" -path '*/solutions*' -o -name '*fixed*' -o -path '*/viewer/*')" ""
  run 1 grep -rl --include='*.html' '<iframe' "$site"
  equal "$(ldd "$tree/lib/structlings/bin/structlings-extra" | grep -E 'lib(cpp-httplib|csv)' | grep -vF "$tree")" ""

  mkdir programs
  IFS=: read -ra folders <<<"$PATH"
  for folder in "${folders[@]}"; do cp -sn "$folder"/* programs 2>/dev/null || true; done
  rm -f programs/{node,nodejs,npm,npx,apt-get,micromamba,mamba,conda}
  mkfifo said
  PATH=$PWD/programs CUDACXX=$(cache_entry STRUCTLINGS_NVCC) "$tree/bin/structlings" serve --port 0 --no-gpu >said &
  server=$!
  trap 'kill "$server" || true; chmod -R u+w "$scratch"; rm -rf "$scratch"' EXIT
  exec 4<said
  read -r -t 120 line <&4 || fail "serve printed no address"
  run 0 fetch "${line##* }"
  contains "$out" "200 OK"
  contains "$out" '<meta name="structlings-server" content="solo">'
  contains "$out" "$(sed -n 's/^# [^A-Za-z]*//p;q' "$source_dir/lessons/$lesson/README.md")"
}

# The checkout cannot be deleted under the other tests, so this shows that nothing looks at it.
test_the_package_uses_nothing_of_the_checkout() {
  type -P strace >/dev/null || exit 77
  unpack
  local file
  while IFS= read -r -d '' file; do
    lacks "$(ldd "$file")" "not found"
    equal "$(readelf -d "$file" | grep -E 'RUNPATH|RPATH' | grep -v '\[[$]ORIGIN[^:]*\]' || true)" ""
  done < <(find "$tree/lib/structlings" -type f \( -name '*.so' -o -path '*/bin/*' \) -print0)

  run 1 strace -f -qq -e trace=%file -o trace "$tree/bin/structlings" check 1 --no-gpu
  contains "$(<trace)" "task.hpp"
  equal "$(grep -F -e "\"$source_dir/" -e "\"$build_dir/" trace | grep -vF /.toolchain/ | head -n 3)" ""
  equal "$(grep '"/\(usr\|lib\)[^"]*libfmt' trace | head -n 3)" ""
}

test_cmake_install_gives_a_tree_that_can_be_moved() {
  run 0 cmake --install "$build_dir" --prefix first
  mv first second
  ln -s second/bin/structlings link
  run 0 ./link check 1 --no-gpu --file "$source_dir/solutions/$lesson/fixed.cu"
  holds test -f second/share/cmake/Structlings/StructlingsConfig.cmake
  run 2 ./link test
  contains "$err" checkout
}

test_cmake_and_make_projects_run_on_the_simulator_and_fail_on_a_fault() {
  # nvcc takes only ASCII paths, and the scratch folder has an accent.
  plain=$(mktemp -d)
  trap 'chmod -R u+w "$scratch"; rm -rf "$plain" "$scratch"' EXIT
  unpack
  cp -r "$tree" "$plain/opt"
  chmod -R u+w "$plain"
  cp -r "$tree/share/structlings/examples/particles" "$plain/source"
  chmod -R u+w "$plain"
  run 0 cmake -S "$plain/source" -B "$plain/build" -DSIMULATE=ON -DCMAKE_PREFIX_PATH="$plain/opt" \
    -DCatch2_DIR="$(cache_entry Catch2_DIR)" -DCMAKE_CUDA_COMPILER="$(cache_entry STRUCTLINGS_NVCC)"
  run 0 cmake --build "$plain/build"
  run 0 ctest --test-dir "$plain/build"
  contains "$out" "0 tests failed out of 3"
  # Every result stays right, so only the simulator can fail these.
  sed -i 's/if (i < count) //' "$plain/source/particles.cu"
  run 0 cmake --build "$plain/build"
  run 8 ctest --test-dir "$plain/build" --output-on-failure
  contains "$out" "2 tests failed out of 3"
  contains "$out" "particles.cu:7 "
  contains "$(tr -s ' \n' ' ' <<<"$out")" "has room for 1,000 elements of Particle" # from the -G build
  contains "$out" "All tests passed"
  run 2 "$tree/bin/structlings" launch -- /bin/true
  contains "$err" "not linked with the simulator"

  # A struct with a method in a second file, built for a GPU that the simulator is not.
  cp -r "$plain/opt/share/structlings/examples/orbits" "$plain/orbits"
  cd "$plain/orbits" || exit
  printf '%s\n' 'cmake_minimum_required(VERSION 3.22)' 'project(Orbits LANGUAGES CXX CUDA)' \
    'set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)' 'string(APPEND CMAKE_CUDA_FLAGS " -arch=sm_80")' \
    'add_library(body body.cu)' 'add_executable(orbits main.cu)' 'target_link_libraries(orbits body)' \
    'find_package(Structlings REQUIRED)' 'structlings_simulate(body orbits)' \
    'enable_testing()' 'add_test(NAME orbits COMMAND orbits)' >CMakeLists.txt
  run 0 cmake -S . -B build -DCMAKE_PREFIX_PATH="$plain/opt" -DCMAKE_CUDA_COMPILER="$(cache_entry STRUCTLINGS_NVCC)"
  run 0 cmake --build build
  run 0 ctest --test-dir build --verbose
  contains "$out" "at 0.96, 0.20"

  cp main.cu clean.cu
  sed -i '/cudaMemcpyHostToDevice/d' main.cu
  run 0 cmake --build build
  run 8 ctest --test-dir build --verbose
  echo 'uninitialised body.cu' >'known findings.txt'
  sed -i 's/(body orbits)/(body orbits SUPPRESS "known findings.txt")/' CMakeLists.txt
  run 0 cmake --build build
  run 0 ctest --test-dir build --verbose
  contains "$out" suppressed
  mv clean.cu main.cu

  type -P make >/dev/null || skip_outside_ci "there is no make"
  contains "$(<"$plain/opt/share/structlings/docs/own-code.md")" "$(<Makefile)"
  PATH=$plain/opt/bin:$PATH
  run 0 make NVCC="structlings nvcc"
  contains "$err" "ignored -arch=sm_80"
  run 0 structlings launch -- ./orbits
  equal "$out" "at 0.96, 0.20"
  sed -i 's/if (i < count) //' main.cu
  run 0 make NVCC="structlings nvcc"
  run 1 structlings launch -- ./orbits
  contains "$err" "body.cu:6 "
  contains "$(tr -s ' \n' ' ' <<<"$err")" "has room for 1,000 elements of Body"
}
