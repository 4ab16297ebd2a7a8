// What a file's string literals hold: a kernel's source, or the options that a host builds it with.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace hetcheck {

/// For a kernel file that is wrapped so that a host can include it, the text with all but the
/// contents of its raw strings blanked. Lines and columns stay.
///   R"(
///   kernel void fill(global int *out) { ... } )"
std::optional<std::string> unwrapRawStrings(const std::string &text);

/// Where each string literal of a text begins and ends, in order.
std::vector<std::pair<std::size_t, std::size_t>> findStrings(const std::string &text);

/// What a host source says about the OpenCL programs that it builds.
struct HostText {
  struct Macro {
    std::string name;
    /// Empty if the host computes it.
    std::string value;
  };

  /// The string literals that end in the name of a kernel file, and the arrays that tools make of
  /// such a file, spelt as that file: `fill.cl` for `fill_cl`.
  std::set<std::string> kernelFiles;
  /// The headers of each run of two or more #include lines inside an expression.
  std::vector<std::vector<std::string>> joinedIncludes;
  std::vector<Macro> macros;
  /// Values of -I and of -cl-std; an empty standard is computed.
  std::vector<std::string> folders;
  std::set<std::string> standards;
  /// How many calls build a program.
  unsigned builds = 0;
};

HostText readHost(const std::string &text);

} // namespace hetcheck
