// Part of PyTorch.
#include <torch/parts/warps.h>
