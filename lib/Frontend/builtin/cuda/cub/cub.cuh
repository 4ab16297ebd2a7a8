#pragma once
#define __GPU_CUB cub
#define CUB_VERSION 300000
#define CubDebugExit(call) (void)(call)
#include "../cuda_runtime.h"

#include "../../common/gpu/cub.h"
