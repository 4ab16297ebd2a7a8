// Compiler flags, whichever compiler they were written for, reduced to those that shape a parse.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hetcheck {

enum class Language : std::uint8_t { C, Cxx, Cuda, Hip, OpenCl };

struct IncludeFolder {
  /// Guessed folders are searched after the libraries', which they must not shadow.
  enum class Kind : std::uint8_t { Quoted, Angled, Guessed, System, After };
  Kind kind = Kind::Angled;
  std::string path;
  bool operator==(const IncludeFolder &) const = default;
};

struct Flags {
  std::optional<Language> language;
  /// Values of -std= for C, for C++ and for OpenCL C.
  std::string cStandard;
  std::string cxxStandard;
  std::string openClStandard;
  /// Such as sm_90 and gfx90a.
  std::string cudaArchitecture;
  std::string hipArchitecture;
  /// By -mwavefrontsize64, which an architecture with 32 lanes can be given.
  bool hasWideWavefronts = false;
  /// By -default-device: the file is all device code, as NVRTC reads it.
  bool isForNvrtc = false;
  /// Whether it declares the names of <stdint.h> in its own way, as NVRTC lets it.
  bool hasOwnIntegers = false;
  bool openMp = false;
  /// As Clang's -fopenmp-version takes it. Later versions reject some of this one's spellings.
  unsigned openMpVersion = 51;
  std::vector<IncludeFolder> folders;
  /// -DNAME=VALUE and -UNAME, in order.
  std::vector<std::string> macros;
  /// NAME=VALUE, for the macros that the project's build files always define. They are defined
  /// after the preamble, which they could only break, and give way to `macros`.
  std::vector<std::string> buildMacros;
  /// Files of -include.
  std::vector<std::string> forcedIncludes;
  /// Flags that Clang takes as they are.
  std::vector<std::string> verbatim;
  /// The compiler of a database entry: its SDK lies beside it.
  std::string compiler;

  /// Adds flags of nvcc, hipcc, icpx, acpp, GCC or Clang, with relative paths taken from
  /// `directory`. Later flags win. Words that are not known to matter are dropped.
  void add(std::vector<std::string> words, std::string_view directory);
};

/// What `Flags` has in place of any flag that makes the devices of OpenMP and OpenACC use the
/// host's memory.
inline constexpr std::string_view unifiedMemoryFlag = "-fopenmp-force-usm";
bool unifiesMemory(std::string_view flag);

/// Splits a command line as a POSIX shell would, without expanding anything.
std::vector<std::string> splitWords(std::string_view line);

} // namespace hetcheck
