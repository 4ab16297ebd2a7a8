// OpenCL's scalar and vector types, as host code sees them.
#pragma once
#include <stddef.h>
#include <stdint.h>

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#define CL_VERSION_1_0 1
#if CL_TARGET_OPENCL_VERSION >= 110
#define CL_VERSION_1_1 1
#endif
#if CL_TARGET_OPENCL_VERSION >= 120
#define CL_VERSION_1_2 1
#endif
#if CL_TARGET_OPENCL_VERSION >= 200
#define CL_VERSION_2_0 1
#endif
#if CL_TARGET_OPENCL_VERSION >= 210
#define CL_VERSION_2_1 1
#endif
#if CL_TARGET_OPENCL_VERSION >= 220
#define CL_VERSION_2_2 1
#endif
#if CL_TARGET_OPENCL_VERSION >= 300
#define CL_VERSION_3_0 1
#endif
#define CL_API_ENTRY
#define CL_API_CALL
#define CL_CALLBACK
#define CL_INT_MAX 2147483647
#define CL_INT_MIN (-CL_INT_MAX - 1)
#define CL_UINT_MAX 0xffffffffU
#define CL_LONG_MAX INT64_MAX
#define CL_ULONG_MAX UINT64_MAX
#define CL_FLT_MAX __FLT_MAX__
#define CL_FLT_MIN __FLT_MIN__
#define CL_FLT_EPSILON __FLT_EPSILON__
#define CL_DBL_MAX __DBL_MAX__
#define CL_DBL_MIN __DBL_MIN__
#define CL_DBL_EPSILON __DBL_EPSILON__
#define CL_M_PI 3.14159265358979323846
#define CL_M_PI_F 3.14159274f

#define __CL_VECTOR(name, count, named, numbered) \
  typedef union { \
    name s[count] __attribute__((aligned(count * sizeof(name)))); \
    struct { \
      name __CL_LIST named; \
    }; \
    struct { \
      name __CL_LIST numbered; \
    }; \
  } name##count
#define __CL_LIST(...) __VA_ARGS__
#define __CL_TYPES(name, type) \
  typedef type name; \
  __CL_VECTOR(name, 2, (x, y), (s0, s1)); \
  __CL_VECTOR(name, 4, (x, y, z, w), (s0, s1, s2, s3)); \
  __CL_VECTOR(name, 8, (x, y, z, w), (s0, s1, s2, s3, s4, s5, s6, s7)); \
  __CL_VECTOR(name, 16, (x, y, z, w), \
              (s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, sA, sB, sC, sD, sE, sF)); \
  typedef name##4 name##3
__CL_TYPES(cl_char, int8_t);
__CL_TYPES(cl_uchar, uint8_t);
__CL_TYPES(cl_short, int16_t);
__CL_TYPES(cl_ushort, uint16_t);
__CL_TYPES(cl_int, int32_t);
__CL_TYPES(cl_uint, uint32_t);
__CL_TYPES(cl_long, int64_t);
__CL_TYPES(cl_ulong, uint64_t);
__CL_TYPES(cl_half, uint16_t);
__CL_TYPES(cl_float, float);
__CL_TYPES(cl_double, double);
