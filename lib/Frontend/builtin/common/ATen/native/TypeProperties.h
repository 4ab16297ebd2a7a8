// Part of PyTorch.
#include <torch/parts/aten.h>
