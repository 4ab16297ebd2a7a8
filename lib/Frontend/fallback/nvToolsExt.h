// CUDA 13 has only the third version of NVTX, which keeps the calls of the second.
#pragma once
#include <nvtx3/nvToolsExt.h>
