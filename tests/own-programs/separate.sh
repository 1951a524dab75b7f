# Separate compilation, and nvcc's options.
# shellcheck shell=bash disable=SC2154
# shellcheck source=tests/own-programs/common.sh
source "$source_dir/tests/own-programs/common.sh"

cp "$source_dir"/tests/own-programs/separate/* .

# place FILE MARK: "FILE:LINE" of the line that ends in the comment MARK.
place() { echo "$1:$(grep -n "  // $2\$" "$1" | cut -d: -f1)"; }

has_right_results() {
  equal "$out" 'other
next 1, other 342, mine 2, hidden 7, inline 6
corners 4, pointer 60, shared 31 62, weight 12
sum 42, fills 9 63'
  contains "$err" 'no faults in 4 launches'
  lacks "$err" '[unset-copy]'
  # 32 structs of 16 bytes are 16 sectors, which the method loads and stores.
  holds grep -qE '^cool_all +1 +2 +32 +0 +0' <<<"$err"
  holds grep -qE '^fill \(main.cu\) +1 +1 +1 +2 +2' <<<"$err"
  holds grep -qE '^fill \(other.cu\) +1 +1 +1 +3 +3' <<<"$err"
  contains "$err" "$(place other.cu cool) "
  contains "$err" 'particles[0].heat (Particle::heat)'
}

test_findings_name_the_file_that_defines_the_code() {
  run 0 structlings nvcc -dc main.cu
  run 0 structlings nvcc --relocatable-device-code=true -lib other.cu -o libother.a
  run 0 structlings nvcc main.o -L. -lother -o direct
  equal "$err" ''
  run 0 structlings launch -- ./direct
  has_right_results

  run 0 structlings nvcc -dlink main.o libother.a -o linked.o -arch=sm_90
  run 0 structlings nvcc main.o linked.o libother.a -lcudadevrt -o program
  run 0 structlings launch -- ./program
  has_right_results
  run 1 structlings launch -- ./program overrun
  contains "$err" "$(place other.cu cool)  the kernel read past the end"
  contains "$(flat "$err")" 'room for 32 elements of Particle'
  run 1 structlings launch -- ./program static
  contains "$err" "$(place main.cu fill)  the kernel wrote past the end"
  contains "$(flat "$err")" 'the 8 bytes of the shared variable tile.'
  run 1 structlings launch -- ./program race
  contains "$err" "$(place other.cu count)  this store races"
  contains "$err" 'totals.sum'
  run 1 structlings launch -- ./program barrier
  contains "$err" "$(place other.cu wait_for_block)  only some threads"
  run 1 structlings launch -- ./program host
  contains "$err" "$(place main.cu host)  the host read the __device__ variable totals"
  run 0 structlings launch -- ./program unset
  contains "$err" "$(place other.cu each_files)  the kernel read a copy of each_files"

  run 0 structlings sim main.cu -rdc=true libother.a
  has_right_results
}

test_sim_and_layout_link_device_code() {
  run 0 structlings sim main.cu other.cu -rdc=true
  has_right_results
  lacks "$err" note:
  run 0 structlings layout other.cu main.cu --relocatable-device-code true
  holds grep -qE ' int count_of_corners +4 +4$' <<<"$out"
  equal "$(grep -c '^struct Totals,' <<<"$out")" 1
  holds grep -qE ' float heat +128 +128$' <<<"$out"
}

test_sim_switches_it_on_where_a_call_needs_it() {
  cp "$source_dir"/examples/orbits/* .
  run 0 structlings sim main.cu body.cu
  equal "$out" 'at 0.96, 0.20'
  contains "$(flat "$err")" 'built with -rdc=true'
}

test_what_cannot_be_linked_is_named() {
  program '__device__ int twice(int); extern __device__ int base;
    __device__ int both() { return 1; }
    __global__ void use(int* out) { *out = twice(base); }' 'use<<<1, 1>>>((int*)memory);'
  run 1 structlings sim program.cu -dc
  contains "$err" 'program.cu: error: in device code, twice(int) is used, but defined nowhere'
  contains "$err" 'in device code, base is used, but defined nowhere'
  echo '__device__ double base; __device__ int both() { return 2; }' >second.cu
  run 1 structlings nvcc -rdc=true program.cu second.cu
  contains "$err" 'second.cu: error: in device code, both() is defined both here and in program.cu'
  contains "$err" 'second.cu: error: in device code, base has another type here than in program.cu'
  holds test ! -e a.out
}

test_what_is_left_out_is_still_refused() {
  program '__global__ void inner() {} __global__ void outer() { inner<<<1, 1>>>(); }' 'outer<<<1, 1>>>();'
  run 0 structlings nvcc -dc program.cu
  run 3 structlings nvcc program.o -lcudadevrt
  contains "$(flat "$err")" 'does not support dynamic parallelism'
  program 'extern "C" int cublasCreate_v2(void*);
    __global__ void read(float* out, cudaTextureObject_t image) { *out = tex1Dfetch<float>(image, 0); }' \
    'const char what = *getenv("WHAT"); cudaGraph_t graph;
    if (what == *"b") cublasCreate_v2(memory);
    if (what == *"g") cudaGraphCreate(&graph, 0);
    if (what == *"t") read<<<1, 1>>>((float*)memory, 0);'
  run 0 structlings nvcc program.cu -rdc=true -lm,cublas
  contains "$err" 'ignored -lcublas: '
  local expected
  for expected in 'b has no cuBLAS library' 'g it has no graphs' 't PTX instruction tex.1d' 't it has no textures'; do
    WHAT=${expected%% *} run 3 structlings launch -- ./a.out
    contains "$(flat "$err")" "${expected#* }"
  done
}

test_the_options_of_a_makefile_are_followed_or_named() {
  mkdir lib headers
  echo 'int answer(void) { return 42; }' >answer.c
  run 0 structlings nvcc -lib answer.c -o lib/libanswer.a
  echo '#define FROM_HEADER 5' >headers/first.h
  printf '\xef\xbb\xbf-Xcompiler "-DFROM_HOST=6 -Wall"\r\n-dlto' >options.txt
  program 'extern "C" int answer(); __global__ void halve(float* value) { printf("%g ", (*value + 1e-38f) / 2); }' \
    'halve<<<1, 1>>>((float*)memory); cudaDeviceSynchronize(); printf("%ld %d %d %d", __cplusplus, answer(), FROM_HEADER, FROM_HOST);'
  run 0 structlings sim -ccbin g++ -m64 -O2 -g -G -lineinfo --threads 0 -std=c++14 program.cu \
    -gencode arch=compute_80,code=sm_80 -gencode=arch=compute_90,code=compute_90 --use_fast_math \
    -maxrregcount=64 -include headers/first.h --options-file options.txt -Wno-deprecated-gpu-targets \
    -L lib -lanswer -lcudart -Xlinker --gc-sections -o program
  # Only fast math flushes so small a number to zero.
  equal "$out" '0 201402 42 5 6'
  contains "$err" 'ignored -G, -gencode, -dlto: the simulator runs optimised code for compute capability 7.5'
  contains "$err" 'ignored -lcudart:'
  contains "$err" 'ignored -o program:'
  holds test ! -e program
}

test_a_wrong_option_is_named() {
  local options message
  while IFS='|' read -r options message; do
    # shellcheck disable=SC2086 # It is several words.
    run 2 structlings sim $options
    contains "$(flat "$err")" "$message"
  done <<'END'
main.cu -rdc=yes|-rdc takes true or false, not "yes"
main.cu -arch|-arch needs a value
main.cu -fast|sim has no option -fast
main.cu -ptx|-ptx is not for this command
main.cu -std=c++18|not "c++18"
main.cu -maxrregcount=many|nvcc does not accept these options
main.cu absent.o|there is no absent.o
main.cu -optf absent.txt|there is no options file absent.txt
-O3 main.o|needs at least one source file
END
}
