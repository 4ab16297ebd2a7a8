// What the preprocessor's conditionals decided in the program, and what those decisions rest on.
#pragma once

#include <clang/Basic/SourceLocation.h>

#include <set>
#include <vector>

namespace clang {
class Preprocessor;
} // namespace clang

namespace hetcheck {

struct Conditionals {
  /// The line that defines a stand-in macro, or this for `__CUDA_ARCH__` and its like.
  using Source = unsigned;
  static constexpr Source DevicePass = 0;

  struct Dependence {
    /// The use of a macro, where that is expanded or tested; or a whole conditional.
    clang::SourceRange text;
    Source source = DevicePass;
  };
  std::vector<Dependence> uses;
  std::vector<Dependence> regions;
  std::vector<clang::SourceRange> skipped;
  /// The stand-in macros whose values were used. Of the others it was only asked if they exist.
  std::set<Source> expanded;

  /// Fills this while the preprocessor runs.
  void watch(clang::Preprocessor &preprocessor);
};

} // namespace hetcheck
