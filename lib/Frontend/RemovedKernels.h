// Kernels in text that the preprocessor skipped.
#pragma once

#include <string>
#include <vector>

namespace hetcheck {

struct KernelInText {
  std::string name;
  std::size_t offset = 0;
};

/// The kernel definitions in `text`, which starts at the directive that removed it.
/// Text under `#if 0` is a comment, and has none.
std::vector<KernelInText> findKernels(const std::string &text);

} // namespace hetcheck
