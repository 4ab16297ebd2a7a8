#pragma once
#define __GPU_CUB hipcub
#include "../hip/hip_runtime.h"

#include "../../common/gpu/cub.h"
