// hipRTC.
#pragma once
#define __RTC(name) hiprtc##name
#define __RTC_RESULT(name) HIPRTC_##name
typedef struct _hiprtcProgram *hiprtcProgram;
#include "../../common/gpu/rtc.h"

__GPU_BEGIN_C
__RTC_OUTPUT(Code);
__RTC_OUTPUT(Bitcode);
__GPU_END_C
