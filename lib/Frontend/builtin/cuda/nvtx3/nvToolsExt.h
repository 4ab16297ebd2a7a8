// Profiler ranges and marks.
#pragma once
#include "../../common/gpu/qualifiers.h"

typedef uint64_t nvtxRangeId_t;
__GPU_BEGIN_C
int nvtxRangePushA(const char *), nvtxRangePop(void);
nvtxRangeId_t nvtxRangeStartA(const char *);
void nvtxRangeEnd(nvtxRangeId_t), nvtxMarkA(const char *);
__GPU_END_C
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxMark nvtxMarkA
