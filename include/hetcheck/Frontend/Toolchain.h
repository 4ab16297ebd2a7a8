// The headers that this machine has. All probing of the machine happens here.
#pragma once

#include "hetcheck/Frontend/Flags.h"

namespace hetcheck {

/// Each SDK is the folder above its `include`, or empty where built-in declarations stand in.
struct Toolchain {
  /// The folder above Clang's own `include`; empty if it was not found.
  std::string resources;
  /// Where Clang looks for the C and C++ libraries.
  std::vector<std::string> standardFolders;
  bool hasCHeaders = false;
  bool hasCxxHeaders = false;

  bool usesSdks = false;
  std::string cuda;
  std::string hip;
  std::string sycl;
  std::string openCl;
  std::string celerity;

  static Toolchain discover(bool useSdks);
  /// Prefers the SDKs that the compiler and include folders of `flags` belong to.
  Toolchain adaptedTo(const Flags &flags) const;
};

} // namespace hetcheck
