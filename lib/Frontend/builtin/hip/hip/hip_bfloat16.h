// HIP's older type for brain floating-point numbers.
#pragma once
#include "hip_fp16.h"

struct hip_bfloat16 {
  uint16_t data;
#ifdef __cplusplus
  hip_bfloat16() = default;
  explicit __GPU_BOTH hip_bfloat16(float);
  __GPU_BOTH hip_bfloat16 &operator=(const float &);
  __GPU_BOTH operator float() const;
  static __GPU_BOTH hip_bfloat16 round_to_bfloat16(float);
#endif
};
#ifdef __cplusplus
__GPU_NARROW_OPERATORS(hip_bfloat16)
#endif
