// Part of PyTorch.
#include "extension.h"
