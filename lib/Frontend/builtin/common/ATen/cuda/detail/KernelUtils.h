// Part of PyTorch.
#include <torch/parts/loops.h>
