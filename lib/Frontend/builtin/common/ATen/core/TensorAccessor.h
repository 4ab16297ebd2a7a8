// Part of PyTorch.
#include <torch/parts/accessors.h>
