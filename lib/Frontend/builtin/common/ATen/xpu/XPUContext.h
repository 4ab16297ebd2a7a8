// Part of PyTorch.
#include <torch/parts/aten.h>
#include <torch/parts/xpu.h>
