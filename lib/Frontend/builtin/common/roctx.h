// AMD's profiler ranges and marks.
#pragma once
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
typedef uint64_t roctx_range_id_t;
int roctxRangePushA(const char *), roctxRangePop(void);
roctx_range_id_t roctxRangeStartA(const char *);
void roctxRangeStop(roctx_range_id_t), roctxMarkA(const char *);
#ifdef __cplusplus
}
#endif
#define roctxRangePush roctxRangePushA
#define roctxRangeStart roctxRangeStartA
#define roctxMark roctxMarkA
