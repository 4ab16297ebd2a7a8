// Part of PyTorch.
#include <torch/parts/numbers.h>
