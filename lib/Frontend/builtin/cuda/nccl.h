#pragma once
#include "cuda_bf16.h"
#include "../common/gpu/collectives.h"

__GPU_BEGIN_C
__NCCL_COLLECTIVE(Gather, count, int root);
__NCCL_COLLECTIVE(Scatter, count, int root);
__GPU_END_C
