// What may be done only while the process has one thread.
#pragma once

#include <sys/stat.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): glibc's, from 2.32
extern "C" [[gnu::weak, gnu::visibility("default")]] char __libc_single_threaded;

namespace hetcheck::runtime {

inline bool isSingleThreaded() {
  if (&__libc_single_threaded) return __libc_single_threaded != 0;
  // A folder has two links, and one more for each folder in it.
  struct stat threads{};
  return stat("/proc/self/task", &threads) == 0 && threads.st_nlink == 3;
}

} // namespace hetcheck::runtime
