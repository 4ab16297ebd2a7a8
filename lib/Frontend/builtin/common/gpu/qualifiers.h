// The files of this folder declare what CUDA and HIP have in common. Whoever includes them first
// defines __GPU(Name) to put that API's prefix before a name. Private names are reserved
// identifiers, because these files are read after the user's -D options.
#pragma once
#include <stddef.h>
#include <stdint.h>

#if defined(__CUDA__) || defined(__HIP__)
#define __GPU_LANGUAGE 1
#define __GPU_ATTRIBUTE(name) __attribute__((name))
#else
#define __GPU_ATTRIBUTE(name)
#endif
#define __host__ __GPU_ATTRIBUTE(host)
#define __device__ __GPU_ATTRIBUTE(device)
#define __global__ __GPU_ATTRIBUTE(global)
#define __shared__ __GPU_ATTRIBUTE(shared)
#define __constant__ __GPU_ATTRIBUTE(constant)
#ifdef __HIP__
#define __managed__ __GPU_ATTRIBUTE(managed)
#else
// Clang ignores the attribute `managed` in CUDA, so an annotation carries the fact.
#define __managed__ __device__ __attribute__((annotate("managed")))
#endif
#define __grid_constant__
#define __cluster_dims__(...) __attribute__((annotate("cluster" __VA_OPT__(, ) __VA_ARGS__)))
#define __maxnreg__(count)
#define __launch_bounds__(...) __GPU_ATTRIBUTE(launch_bounds(__VA_ARGS__))
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define __GPU_BOTH __host__ __device__
// The state of a library object, which only the evaluator reads.
#define __GPU_STATE unsigned long long __state[4]

#ifdef __cplusplus
#define __GPU_DEFAULT(value) = value
#define __GPU_BEGIN_C extern "C" {
#define __GPU_END_C }
#else
#define __GPU_DEFAULT(value)
#define __GPU_BEGIN_C
#define __GPU_END_C
#endif
