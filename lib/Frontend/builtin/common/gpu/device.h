// What device code may use without including anything: coordinates, barriers, warp operations,
// atomics and intrinsics. The includer defines __GPU_MASK, the type of a set of lanes.
#pragma once
#include "math.h"

extern const __device__ uint3 threadIdx, blockIdx;
extern const __device__ dim3 blockDim, gridDim;

#ifndef __NVPTX__
__device__ void __syncthreads();
#endif
__device__ int __syncthreads_count(int), __syncthreads_and(int), __syncthreads_or(int);
__device__ void __threadfence(), __threadfence_block(), __threadfence_system();
__device__ void __syncwarp(__GPU_MASK = ~(__GPU_MASK)0);
__device__ __GPU_MASK __activemask(), __ballot(int), __ballot_sync(__GPU_MASK, int);
__device__ int __all(int), __any(int);
__device__ int __all_sync(__GPU_MASK, int), __any_sync(__GPU_MASK, int),
    __uni_sync(__GPU_MASK, int);

#define __GPU_SHUFFLE(type, name, lane) \
  __device__ type name(type, lane, int = warpSize), \
      name##_sync(__GPU_MASK, type, lane, int = warpSize);
#define __GPU_SHUFFLES(type) \
  __GPU_SHUFFLE(type, __shfl, int) \
  __GPU_SHUFFLE(type, __shfl_up, unsigned) \
  __GPU_SHUFFLE(type, __shfl_down, unsigned) \
  __GPU_SHUFFLE(type, __shfl_xor, int)
#define __GPU_WARP(type) \
  __GPU_SHUFFLES(type) \
  __device__ __GPU_MASK __match_any_sync(__GPU_MASK, type), \
      __match_all_sync(__GPU_MASK, type, int *);
__GPU_WARP(int)
__GPU_WARP(unsigned)
__GPU_WARP(long)
__GPU_WARP(unsigned long)
__GPU_WARP(long long)
__GPU_WARP(unsigned long long)
__GPU_WARP(float)
__GPU_WARP(double)
__device__ int __reduce_add_sync(__GPU_MASK, int), __reduce_min_sync(__GPU_MASK, int),
    __reduce_max_sync(__GPU_MASK, int);
__device__ unsigned __reduce_add_sync(__GPU_MASK, unsigned),
    __reduce_min_sync(__GPU_MASK, unsigned), __reduce_max_sync(__GPU_MASK, unsigned),
    __reduce_and_sync(__GPU_MASK, unsigned), __reduce_or_sync(__GPU_MASK, unsigned),
    __reduce_xor_sync(__GPU_MASK, unsigned);

#define __GPU_SCOPES(type, name, ...) \
  __device__ type name(type *, __VA_ARGS__), name##_block(type *, __VA_ARGS__), \
      name##_system(type *, __VA_ARGS__);
#define __GPU_ATOMIC(type, name) __GPU_SCOPES(type, name, type)
#define __GPU_INTEGER_ATOMICS(type) \
  __GPU_ATOMIC(type, atomicAdd) \
  __GPU_ATOMIC(type, atomicSub) \
  __GPU_ATOMIC(type, atomicExch) \
  __GPU_ATOMIC(type, atomicMin) \
  __GPU_ATOMIC(type, atomicMax) \
  __GPU_ATOMIC(type, atomicAnd) \
  __GPU_ATOMIC(type, atomicOr) \
  __GPU_ATOMIC(type, atomicXor) \
  __GPU_SCOPES(type, atomicCAS, type, type)
__GPU_INTEGER_ATOMICS(int)
__GPU_INTEGER_ATOMICS(unsigned)
__GPU_INTEGER_ATOMICS(unsigned long long)
__GPU_ATOMIC(long long, atomicMin)
__GPU_ATOMIC(long long, atomicMax)
__GPU_ATOMIC(unsigned, atomicInc)
__GPU_ATOMIC(unsigned, atomicDec)
__GPU_ATOMIC(float, atomicAdd)
__GPU_ATOMIC(float, atomicExch)
__GPU_SCOPES(unsigned short, atomicCAS, unsigned short, unsigned short)
// Programs for older devices define these themselves, and a template gives way.
template <int = 0> __device__ double atomicAdd(double *, double);
__device__ double atomicAdd_block(double *, double), atomicAdd_system(double *, double);

template <class _Tp> struct __gpu_same {
  typedef _Tp type;
};
#define __GPU_LOAD(name) template <class _Tp> __device__ _Tp name(const _Tp *);
#define __GPU_STORE(name) \
  template <class _Tp> __device__ void name(_Tp *, typename __gpu_same<_Tp>::type);
#define __GPU_MODES(result, name, ...) \
  __device__ result name##_rn(__VA_ARGS__), name##_rz(__VA_ARGS__), name##_ru(__VA_ARGS__), \
      name##_rd(__VA_ARGS__);
#define __GPU_ROUNDED(type, letter) \
  __GPU_MODES(type, __##letter##add, type, type) \
  __GPU_MODES(type, __##letter##sub, type, type) \
  __GPU_MODES(type, __##letter##mul, type, type) \
  __GPU_MODES(type, __##letter##div, type, type) \
  __GPU_MODES(type, __##letter##rcp, type) \
  __GPU_MODES(type, __##letter##sqrt, type)
#define __GPU_CONVERSIONS(type, name) \
  __GPU_MODES(int, __##name##2int, type) \
  __GPU_MODES(unsigned, __##name##2uint, type) \
  __GPU_MODES(long long, __##name##2ll, type) \
  __GPU_MODES(unsigned long long, __##name##2ull, type) \
  __GPU_MODES(type, __int2##name, int) \
  __GPU_MODES(type, __uint2##name, unsigned) \
  __GPU_MODES(type, __ll2##name, long long) \
  __GPU_MODES(type, __ull2##name, unsigned long long)
#define __GPU_PACKED(name) \
  __device__ unsigned __v##name##2(unsigned, unsigned), __v##name##4(unsigned, unsigned);
// clang-format off
__GPU_LOAD(__ldg) __GPU_LOAD(__ldca) __GPU_LOAD(__ldcg) __GPU_LOAD(__ldcs) __GPU_LOAD(__ldlu)
__GPU_LOAD(__ldcv) __GPU_STORE(__stwb) __GPU_STORE(__stcg) __GPU_STORE(__stcs) __GPU_STORE(__stwt)
__GPU_ROUNDED(float, f) __GPU_ROUNDED(double, d)
__GPU_CONVERSIONS(float, float) __GPU_CONVERSIONS(double, double)
__GPU_MODES(float, __fmaf, float, float, float) __GPU_MODES(double, __fma, double, double, double)
__GPU_MODES(float, __double2float, double)
__GPU_PACKED(add) __GPU_PACKED(sub) __GPU_PACKED(addss) __GPU_PACKED(subss) __GPU_PACKED(addus)
__GPU_PACKED(subus) __GPU_PACKED(maxs) __GPU_PACKED(maxu) __GPU_PACKED(mins) __GPU_PACKED(minu)
__GPU_PACKED(cmpeq) __GPU_PACKED(cmpne) __GPU_PACKED(cmpgts) __GPU_PACKED(cmpgtu)
__GPU_PACKED(cmplts) __GPU_PACKED(cmpltu) __GPU_PACKED(cmpges) __GPU_PACKED(cmpgeu)
__GPU_PACKED(absdiffs) __GPU_PACKED(absdiffu) __GPU_PACKED(sadu) __GPU_PACKED(avgu)
__device__ float __expf(float), __exp10f(float), __logf(float), __log2f(float), __log10f(float),
    __sinf(float), __cosf(float), __tanf(float), __tanhf(float), __powf(float, float),
    __fdividef(float, float), __saturatef(float), __frsqrt_rn(float), __int_as_float(int),
    __uint_as_float(unsigned);
// clang-format on
__device__ void __sincosf(float, float *, float *);
__device__ double __longlong_as_double(long long), __hiloint2double(int, int);
__device__ long long __double_as_longlong(double), __mul64hi(long long, long long);
__device__ unsigned long long __umul64hi(unsigned long long, unsigned long long),
    __brevll(unsigned long long);
__device__ int __float_as_int(float), __double2hiint(double), __double2loint(double),
    __popc(unsigned), __popcll(unsigned long long), __clz(int), __clzll(long long), __ffs(int),
    __ffsll(long long), __mul24(int, int), __mulhi(int, int), __hadd(int, int), __rhadd(int, int),
    __dp4a(int, int, int), __dp4a(char4, char4, int), __dp2a_lo(int, int, int),
    __dp2a_hi(int, int, int), __isnanf(float), __isinff(float), __finitef(float);
__device__ unsigned __float_as_uint(float), __brev(unsigned), __umul24(unsigned, unsigned),
    __umulhi(unsigned, unsigned), __uhadd(unsigned, unsigned), __urhadd(unsigned, unsigned),
    __sad(int, int, unsigned), __usad(unsigned, unsigned, unsigned),
    __byte_perm(unsigned, unsigned, unsigned), __fns(unsigned, unsigned, int),
    __dp4a(unsigned, unsigned, unsigned), __funnelshift_l(unsigned, unsigned, unsigned),
    __funnelshift_r(unsigned, unsigned, unsigned), __funnelshift_lc(unsigned, unsigned, unsigned),
    __funnelshift_rc(unsigned, unsigned, unsigned), __isGlobal(const void *),
    __isShared(const void *), __isConstant(const void *), __isLocal(const void *);
__device__ size_t __cvta_generic_to_shared(const void *), __cvta_generic_to_global(const void *);
__device__ void *__cvta_shared_to_generic(size_t);
__device__ void __trap() __attribute__((noreturn));
__device__ void __brkpt(), __nanosleep(unsigned), __prof_trigger(int);
