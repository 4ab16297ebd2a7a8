// Part of PyTorch.
#include <torch/parts/types.h>
