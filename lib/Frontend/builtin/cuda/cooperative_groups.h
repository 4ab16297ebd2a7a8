#pragma once
#include "cuda_runtime.h"

#include "../common/gpu/groups.h"
