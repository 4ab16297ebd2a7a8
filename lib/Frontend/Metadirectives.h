// OpenMP's `metadirective`. Clang keeps one variant, and chooses it for the host.
#pragma once

#include "Tokens.h"

namespace hetcheck {

/// The directive that a build for a GPU takes from the metadirective which `tokens` start with.
/// Empty if no variant is for a GPU, which leaves the choice to Clang.
///   #pragma omp metadirective when(device = {arch(nvptx)} : teams loop) otherwise(parallel for)
Tokens variantForGpu(Tokens tokens);

/// Blanks all of each metadirective but its variant for a GPU. Lines and columns stay as they are.
std::string withVariantsForGpu(const std::string &text);

} // namespace hetcheck
