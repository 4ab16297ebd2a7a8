// Finds the kernels of programming models that are not analysed, so that they can be listed.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hetcheck {

struct UnreadKernel {
  std::string name;
  /// Such as "Kokkos".
  std::string_view model;
  unsigned line = 0;
  unsigned column = 0;
};

/// In C or C++, outside comments and `#if 0`.
std::vector<UnreadKernel> findUnreadKernels(const std::string &text);
std::vector<UnreadKernel> findFortranKernels(const std::string &text, bool isFixedForm);

} // namespace hetcheck
