#pragma once
#include "hip_runtime.h"

#include "../../common/gpu/groups.h"
