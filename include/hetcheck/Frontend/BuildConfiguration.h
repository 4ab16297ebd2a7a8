// One of the ways in which a build could have the preprocessor read a file.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace hetcheck {

/// Macros and an architecture that a build could give a file. The default adds nothing.
struct BuildConfiguration {
  std::map<std::string, std::int64_t> macros;
  /// As `__CUDA_ARCH__` has it; 0 keeps the command's.
  unsigned architecture = 0;
  /// Whether the program's code is read as the host compiler reads it.
  bool isHostPass = false;

  auto operator<=>(const BuildConfiguration &) const = default;
  /// As flags, such as "-DUSE_TILES=1 -arch=sm_90".
  std::string describe() const;
};

} // namespace hetcheck
