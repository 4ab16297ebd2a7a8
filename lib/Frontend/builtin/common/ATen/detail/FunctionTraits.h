// Part of PyTorch.
#include <torch/parts/traits.h>
