// Part of PyTorch.
#include <torch/parts/aten.h>
#include <torch/parts/streams.h>
