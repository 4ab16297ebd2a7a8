// The HIP runtime API and, in HIP source files, what device code may use.
#pragma once
#define HIP_INCLUDE_HIP_HIP_RUNTIME_H
#define HIP_INCLUDE_HIP_HIP_RUNTIME_API_H
#include "driver_types.h"

#define __GPU_DEVICE_PROPERTIES hipDeviceProp_t
#define __GPU_DEVICE_ATTRIBUTE hipDeviceAttribute_t
#define __GPU_POINTER_ATTRIBUTES hipPointerAttribute_t
#define __GPU_BOUNDARY_MODES hipBoundaryModeTrap, hipBoundaryModeClamp
#define __GPU_MASK unsigned long long
#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_SYMBOL(name) name
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];

#ifdef __GPU_LANGUAGE
#ifdef __AMDGCN_WAVEFRONT_SIZE__
__device__ const int warpSize = __AMDGCN_WAVEFRONT_SIZE__;
#else
__device__ const int warpSize = 64;
#endif
#include "../../common/gpu/device.h"

__device__ unsigned __lane_id(), __smid(), __bitextract_u32(unsigned, unsigned, unsigned),
    __bitinsert_u32(unsigned, unsigned, unsigned, unsigned);
__device__ unsigned long long __ballot64(int), __lanemask_lt(), __lanemask_gt(), __lanemask_eq();
__device__ long long wall_clock64();
__device__ float unsafeAtomicAdd(float *, float), safeAtomicAdd(float *, float);
__device__ double unsafeAtomicAdd(double *, double), safeAtomicAdd(double *, double);
__device__ void atomicAddNoRet(float *, float);
// CUDA lacks these, so programs define them, and a template gives way.
#define __HIP_ATOMIC(type, name) template <int = 0> __device__ type name(type *, type)
#define __HIP_ATOMICS(type) \
  __HIP_ATOMIC(type, atomicSub); \
  __HIP_ATOMIC(type, atomicMin); \
  __HIP_ATOMIC(type, atomicMax); \
  __HIP_ATOMIC(type, atomicExch); \
  template <int = 0> __device__ type atomicCAS(type *, type, type)
__HIP_ATOMICS(float);
__HIP_ATOMICS(double);
__HIP_ATOMICS(unsigned long);
__HIP_ATOMIC(unsigned long, atomicAdd);
__HIP_ATOMIC(unsigned long, atomicAnd);
__HIP_ATOMIC(unsigned long, atomicOr);
__HIP_ATOMIC(unsigned long, atomicXor);

#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z
// clang-format off
#define __HIP_LAUNCH(kernel, grid, block, shared, stream, ...) \
  do { kernel<<<(grid), (block), (shared), (stream)>>>(__VA_ARGS__); } while (0)
// clang-format on
#define hipLaunchKernelGGL(kernel, ...) __HIP_LAUNCH((kernel), __VA_ARGS__)
#endif
#include "../../common/gpu/textures.h"

__GPU_BEGIN_C
__GPU_CALL(Init, unsigned);
__GPU_CALL(DeviceGet, hipDevice_t *, int);
__GPU_CALL(DeviceGetName, char *, int, hipDevice_t);
__GPU_CALL(DeviceTotalMem, size_t *, hipDevice_t);
__GPU_CALL(CtxCreate, hipCtx_t *, unsigned, hipDevice_t);
__GPU_CALL(CtxDestroy, hipCtx_t);
__GPU_CALL(CtxSynchronize, void);
__GPU_CALL(HostMalloc, void **, size_t, unsigned);
__GPU_CALL(HostFree, void *);
__GPU_CALL(MemAllocHost, void **, size_t);
__GPU_CALL(MemAllocPitch, hipDeviceptr_t *, size_t *pitch, size_t width, size_t height, unsigned);
__GPU_CALL(ExtMallocWithFlags, void **, size_t, unsigned);
__GPU_CALL(MemcpyWithStream, void *dst, const void *src, size_t count, hipMemcpyKind, hipStream_t);
__GPU_COPY(MemcpyHtoD, hipDeviceptr_t dst, const void *src, size_t count);
__GPU_COPY(MemcpyDtoH, void *dst, hipDeviceptr_t src, size_t count);
__GPU_COPY(MemcpyDtoD, hipDeviceptr_t dst, hipDeviceptr_t src, size_t count);
__GPU_COPY(MemsetD8, hipDeviceptr_t, unsigned char value, size_t count);
__GPU_COPY(MemsetD16, hipDeviceptr_t, unsigned short value, size_t count);
__GPU_COPY(MemsetD32, hipDeviceptr_t, int value, size_t count);
__GPU_COPY(MemcpyParam2D, const hip_Memcpy2D *);
__GPU_CALL(DrvMemcpy2DUnaligned, const hip_Memcpy2D *);
__GPU_COPY(DrvMemcpy3D, const HIP_MEMCPY3D *);
__GPU_CALL(StreamWaitValue32, hipStream_t, void *, uint32_t, unsigned, uint32_t __GPU_DEFAULT(~0u));
__GPU_CALL(StreamWaitValue64, hipStream_t, void *, uint64_t, unsigned,
           uint64_t __GPU_DEFAULT(~0ull));
__GPU_CALL(StreamWriteValue32, hipStream_t, void *, uint32_t, unsigned);
__GPU_CALL(StreamWriteValue64, hipStream_t, void *, uint64_t, unsigned);
__GPU_CAPTURE_INFO(StreamGetCaptureInfo, size_t *__GPU_DEFAULT(0));
__GPU_CALL(StreamUpdateCaptureDependencies, hipStream_t, hipGraphNode_t *, size_t,
           unsigned __GPU_DEFAULT(0));
__GPU_CALL(GraphRemoveDependencies, __GPU_EDGES, size_t);
__GPU_CALL(OccupancyMaxPotentialBlockSize, int *, int *, const void *, size_t, int);
__GPU_CALL(ModuleOccupancyMaxPotentialBlockSize, int *, int *, hipFunction_t, size_t, int);
__GPU_CALL(GraphInstantiate, hipGraphExec_t *, hipGraph_t, hipGraphNode_t *, char *, size_t);
__GPU_CALL(ModuleLoad, hipModule_t *, const char *);
__GPU_CALL(ModuleLoadData, hipModule_t *, const void *);
__GPU_CALL(ModuleUnload, hipModule_t);
__GPU_CALL(ModuleGetFunction, hipFunction_t *, hipModule_t, const char *);
__GPU_CALL(ModuleGetGlobal, hipDeviceptr_t *, size_t *, hipModule_t, const char *);
__GPU_CALL(ModuleLaunchKernel, hipFunction_t, unsigned gridDimX, unsigned gridDimY,
           unsigned gridDimZ, unsigned blockDimX, unsigned blockDimY, unsigned blockDimZ, unsigned,
           hipStream_t, void **, void **);
__GPU_CALL(ExtLaunchKernel, const void *, dim3 grid, dim3 block, void **, size_t, hipStream_t,
           hipEvent_t, hipEvent_t, int);
#ifdef __GPU_LANGUAGE
// Clang turns <<<...>>> into a call of this, or of hipConfigureCall.
__GPU_BOTH hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t = 0,
                                                 hipStream_t = 0);
#endif
__GPU_END_C

#ifdef __cplusplus
__GPU_TYPED(HostMalloc, _Tp **, size_t, unsigned = 0);
#endif
