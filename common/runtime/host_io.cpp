// Stands in front of the C library's input and output. A system call that meets a closed page fails
// with EFAULT, where the program's own code would get a signal that the guard can answer.

#include "runtime/host_guard.hpp"

#include <dlfcn.h>
#include <sys/uio.h>
#include <unistd.h>

#include <cstdio>

namespace structlings::runtime {
namespace {

using engine::Access;

HostGuard* io_guard = nullptr;

/// Holds the device only while it opens pages, since a read may block.
void admit(const void* bytes, std::size_t size, Access::Kind kind) {
  if (io_guard == nullptr || size == 0 || !device().shares_memory) return;
  const std::scoped_lock lock(device().mutex);
  io_guard->admit_system_call(bytes, size, kind);
}

}  // namespace

void guard_input_and_output(HostGuard& guard) { io_guard = &guard; }

// Each has a name of its own here, and the library's for the linker, since headers wrap some of
// them.
#define STAND_IN(Result, name, parameters, size, kind, ...)                                        \
  extern "C" Result guarded_##name parameters __asm__(#name);                                      \
  Result guarded_##name parameters {                                                               \
    static const auto next = reinterpret_cast<decltype(&guarded_##name)>(dlsym(RTLD_NEXT, #name)); \
    admit(bytes, size, Access::kind);                                                              \
    return next(__VA_ARGS__);                                                                      \
  }

// clang-format off
STAND_IN(size_t, fread, (void* bytes, size_t size, size_t count, FILE* file), size * count, store, bytes, size, count, file)
STAND_IN(size_t, __fread_chk, (void* bytes, size_t room, size_t size, size_t count, FILE* file), size * count, store, bytes, room, size, count, file)
STAND_IN(size_t, fwrite, (const void* bytes, size_t size, size_t count, FILE* file), size * count, load, bytes, size, count, file)
STAND_IN(ssize_t, read, (int file, void* bytes, size_t size), size, store, file, bytes, size)
STAND_IN(ssize_t, write, (int file, const void* bytes, size_t size), size, load, file, bytes, size)
STAND_IN(ssize_t, pread, (int file, void* bytes, size_t size, off_t at), size, store, file, bytes, size, at)
STAND_IN(ssize_t, pwrite, (int file, const void* bytes, size_t size, off_t at), size, load, file, bytes, size, at)
STAND_IN(ssize_t, recv, (int file, void* bytes, size_t size, int flags), size, store, file, bytes, size, flags)
STAND_IN(ssize_t, send, (int file, const void* bytes, size_t size, int flags), size, load, file, bytes, size, flags)
// clang-format on

// std::ofstream writes its own buffer and then the caller's.
extern "C" ssize_t guarded_writev(int file, const iovec* pieces, int count) __asm__("writev");
ssize_t guarded_writev(int file, const iovec* pieces, int count) {
  static const auto next = reinterpret_cast<decltype(&guarded_writev)>(dlsym(RTLD_NEXT, "writev"));
  for (int i = 0; i < count; ++i) admit(pieces[i].iov_base, pieces[i].iov_len, Access::load);
  return next(file, pieces, count);
}

}  // namespace structlings::runtime
