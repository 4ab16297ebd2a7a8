// Finds by their text the kernels that may go unanalysed, so that those that do can be listed.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hetcheck {

struct UnreadKernel {
  std::string name;
  /// What it is a case of, such as "RAJA".
  std::string_view model;
  unsigned line = 0;
  unsigned column = 0;
};

/// In C or C++, outside comments and `#if 0`.
std::vector<UnreadKernel> findUnreadKernels(const std::string &text);
std::vector<UnreadKernel> findFortranKernels(const std::string &text, bool isFixedForm);

} // namespace hetcheck
