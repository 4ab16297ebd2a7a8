#pragma once
#include "../hip/hip_fp16.h"
#include "../../common/gpu/collectives.h"

__GPU_BEGIN_C
__NCCL_COLLECTIVE(Gather, sendcount, int root);
__NCCL_COLLECTIVE(Scatter, recvcount, int root);
__NCCL_COLLECTIVE(AllToAll, count);
__GPU_END_C
