# What `sim` says of right programs must be true, and of use.
# shellcheck shell=bash disable=SC2154
# shellcheck source=tests/own-programs/common.sh
source "$source_dir/tests/own-programs/common.sh"

test_what_cannot_be_avoided_is_no_waste_and_long_names_stay_whole() {
  program '__global__ void multiplyMatricesKernel_naive() { printf("thread %d\n", threadIdx.x); }
__global__ void multiplyMatricesKernel_tiled(const int* in, int* flags) {
  if (in[threadIdx.x] == threadIdx.x) flags[blockIdx.x] = 1;
}' 'multiplyMatricesKernel_naive<<<1, 32>>>(); multiplyMatricesKernel_tiled<<<4, 32>>>((int*)memory, (int*)memory + 99);'
  run 0 structlings sim program.cu
  contains "$err" 'No line wastes memory traffic'
  contains "$err" multiplyMatricesKernel_naive
  contains "$err" multiplyMatricesKernel_tiled
}

test_a_reload_names_the_store_that_may_alias_it() {
  program 'struct Rates { float* levels; const float* rate; };
__global__ void decay(Rates r) {
  r.levels[threadIdx.x] *= *r.rate;
  r.levels[32 + threadIdx.x] *= *r.rate;
}' 'float* rate; cudaMalloc(&rate, 4); cudaMemset(rate, 0, 4); decay<<<1, 32>>>({(float*)memory, rate}); cudaFree(rate);'
  run 0 structlings sim program.cu
  contains "$(flat "$err")" 'Line 5 loads r.rate again: as far as the compiler knows, the store to r.levels at line 4'
}

test_a_device_pointer_on_the_host_is_traced_through_helpers() {
  run 1 structlings sim 3
  local source=$source_dir/lessons/03-copy-back/broken.cu text
  for text in 'upload(histogram.bins' 'download(&histogram'; do
    contains "$(flat "$err")" "(called from line $(grep -nF "$text" "$source" | cut -d: -f1))"
  done
}

test_only_a_copy_that_was_given_no_stream_is_said_to_return_early() {
  local copy
  for copy in 'cudaMemcpy(memory, host, 4, cudaMemcpyHostToDevice)' 'cudaMemsetAsync(memory, 1, 4, 0)'; do
    program '__global__ void bump(int* v) { *v += 1; }' "int host[1]{}; cudaStream_t other;
      cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking); cudaDeviceSynchronize();
      $copy; bump<<<1, 1, 0, other>>>((int*)memory);"
    run 1 structlings sim program.cu
    contains "$err" '[missing-wait]'
    if [[ $copy == *Async* ]]; then lacks "$err" 'may return before'; else contains "$err" 'may return before'; fi
  done
}

test_the_limit_blames_the_hosts_loop_when_every_launch_ends() {
  program '__global__ void bump(int* v) { v[threadIdx.x] += 1; }' 'while (true) bump<<<1, 1024>>>((int*)memory);'
  run 1 structlings sim program.cu --time-limit 2
  lacks "$(flat "$err")" 'a grid far larger'
  contains "$err" 'program.cu:5'
}

test_without_a_debug_build_a_fault_only_lacks_its_names() {
  program '#ifdef __CUDACC_DEBUG__
#error not with -G
#endif
struct Row { int* values; };
__global__ void fill(Row row) { row.values[0] = 1; }' 'int mine; fill<<<1, 1>>>({&mine});'
  run 1 structlings sim program.cu
  contains "$(flat "$err")" '[host-pointer-on-device]'
  contains "$(flat "$err")" 'arrived as argument 1'
}

test_what_cuda_13_took_away_gets_a_line_of_help() {
  (($("$(cache_entry STRUCTLINGS_NVCC)" --version | sed -n 's/.*release \([0-9]*\).*/\1/p') >= 13)) || return 0
  program 'struct Mine {};' 'cudaThreadSynchronize(); cudaDeviceProp p; printf("%d", p.clockRate);
  cudaMemPrefetchAsync(memory, 4, 0);
  Mine().memoryClockRate;'
  run 1 structlings sim program.cu
  contains "$(flat "$err")" 'call cudaDeviceSynchronize'
  contains "$(flat "$err")" 'for cudaDevAttrClockRate'
  contains "$(flat "$err")" 'cudaMemPrefetchAsync takes a cudaMemLocation'
  lacks "$err" cudaDevAttrMemoryClockRate
}

test_a_pasted_no_break_space_gets_a_line_of_help() {
  program $'int\xc2\xa0count;' ''
  run 1 structlings sim program.cu
  contains "$(flat "$err")" 'no-break space'
}

test_a_missing_header_of_the_samples_gets_a_line_of_help() {
  program '#include <helper_cuda.h>' ''
  run 1 structlings sim program.cu
  contains "$(flat "$err")" "NVIDIA's cuda-samples"
}

test_registers_are_those_of_ptxas_and_limit_the_occupancy() {
  program '__global__ void light(int* v) { *v = 1; }
__global__ void heavy(volatile float* v) {
  float kept[100];
  for (int i = 0; i < 100; ++i) kept[i] = v[i];
  for (int i = 0; i < 100; ++i) v[i] = kept[99 - i];
}' 'cudaFuncAttributes a; cudaFuncGetAttributes(&a, heavy); cudaDeviceProp p; cudaGetDeviceProperties(&p, 0);
  int few, many; cudaOccupancyMaxActiveBlocksPerMultiprocessor(&few, heavy, 256, 0);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&many, light, 256, 0);
  printf("%d %d %d %zu", a.numRegs, few, many, p.texturePitchAlignment);'
  local registers
  registers=$("$(cache_entry STRUCTLINGS_NVCC)" -arch=sm_75 -cubin -Xptxas -v program.cu 2>&1 | sed -n 's/.*Used \([0-9]*\) registers.*/\1/p' | sort -n | tail -n 1)
  run 0 structlings sim program.cu
  equal "$out" "$registers 2 4 32"
}
