// Part of PyTorch.
#include <torch/parts/macros.h>
