// The intrinsics on 8 and 16 bytes that nvcc has for sm_90 and sm_100. As templates, they give way
// to the compiler's and to a program's own.
#pragma once
#pragma clang system_header

#define HETCHECK_ROUNDED(mode)                                                                     \
  template <int = 0> __device__ float2 __fadd2_##mode(float2, float2);                             \
  template <int = 0> __device__ float2 __fmul2_##mode(float2, float2);                             \
  template <int = 0> __device__ float2 __ffma2_##mode(float2, float2, float2);
HETCHECK_ROUNDED(rn)
HETCHECK_ROUNDED(rz)
HETCHECK_ROUNDED(ru)
HETCHECK_ROUNDED(rd)
#undef HETCHECK_ROUNDED

template <class T, bool = sizeof(T) == 16 && __alignof(T) >= 16> struct __hetcheck_wide {};
template <class T> struct __hetcheck_wide<T, true> {
  typedef T type;
};
#define HETCHECK_SCOPED(scope)                                                                     \
  template <int = 0> __device__ float2 atomicAdd##scope(float2 *, float2);                         \
  template <int = 0> __device__ float4 atomicAdd##scope(float4 *, float4);                         \
  template <class T> __device__ typename __hetcheck_wide<T>::type atomicExch##scope(T *, T);       \
  template <class T> __device__ typename __hetcheck_wide<T>::type atomicCAS##scope(T *, T, T);
HETCHECK_SCOPED()
HETCHECK_SCOPED(_block)
HETCHECK_SCOPED(_system)
#undef HETCHECK_SCOPED
