// NVRTC.
#pragma once
#define __RTC(name) nvrtc##name
#define __RTC_RESULT(name) NVRTC_##name
typedef struct _nvrtcProgram *nvrtcProgram;
#include "../common/gpu/rtc.h"

__GPU_BEGIN_C
__RTC_OUTPUT(PTX);
__RTC_OUTPUT(CUBIN);
__GPU_END_C
