// The CUDA driver API. Calls keep their plain names: the SDK's header adds _v2 to some by macro.
#pragma once
#define __cuda_cuda_h__
#include "../common/gpu/qualifiers.h"
#include <stdlib.h>
#define CUDA_VERSION 13000
#define CUDAAPI
#define CUDA_CB

typedef unsigned long long CUdeviceptr, CUtexObject, CUsurfObject;
typedef uint32_t cuuint32_t;
typedef uint64_t cuuint64_t;
typedef int CUdevice;
typedef struct CUctx_st *CUcontext;
typedef struct CUmod_st *CUmodule;
typedef struct CUfunc_st *CUfunction;
typedef struct CUarray_st *CUarray;
typedef struct CUstream_st *CUstream;
typedef struct CUevent_st *CUevent;
typedef struct CUgraph_st *CUgraph;
typedef struct CUgraphNode_st *CUgraphNode;
typedef struct CUgraphExec_st *CUgraphExec;
typedef struct CUmemPoolHandle_st *CUmemoryPool;
typedef struct CUgraphicsResource_st *CUgraphicsResource;
typedef void (*CUhostFn)(void *);
typedef struct __attribute__((aligned(128))) CUtensorMap_st {
  cuuint64_t opaque[16];
} CUtensorMap;

typedef enum cudaError_enum {
  CUDA_SUCCESS,
  CUDA_ERROR_INVALID_VALUE,
  CUDA_ERROR_OUT_OF_MEMORY,
  CUDA_ERROR_NOT_INITIALIZED,
  CUDA_ERROR_DEINITIALIZED,
  CUDA_ERROR_NO_DEVICE = 100,
  CUDA_ERROR_INVALID_DEVICE,
  CUDA_ERROR_INVALID_CONTEXT = 201,
  CUDA_ERROR_FILE_NOT_FOUND = 301,
  CUDA_ERROR_INVALID_HANDLE = 400,
  CUDA_ERROR_NOT_FOUND = 500,
  CUDA_ERROR_NOT_READY = 600,
  CUDA_ERROR_LAUNCH_FAILED = 719,
  CUDA_ERROR_NOT_SUPPORTED = 801,
  CUDA_ERROR_UNKNOWN = 999
} CUresult;
typedef enum CUmemorytype_enum {
  CU_MEMORYTYPE_HOST = 1,
  CU_MEMORYTYPE_DEVICE,
  CU_MEMORYTYPE_ARRAY,
  CU_MEMORYTYPE_UNIFIED
} CUmemorytype;
typedef enum CUstream_flags_enum { CU_STREAM_DEFAULT, CU_STREAM_NON_BLOCKING } CUstream_flags;
typedef enum CUevent_flags_enum {
  CU_EVENT_DEFAULT,
  CU_EVENT_BLOCKING_SYNC,
  CU_EVENT_DISABLE_TIMING,
  CU_EVENT_INTERPROCESS = 4
} CUevent_flags;
typedef enum CUctx_flags_enum {
  CU_CTX_SCHED_AUTO,
  CU_CTX_SCHED_SPIN,
  CU_CTX_SCHED_YIELD,
  CU_CTX_SCHED_BLOCKING_SYNC = 4,
  CU_CTX_MAP_HOST = 8
} CUctx_flags;
typedef enum CUmemAttach_flags_enum {
  CU_MEM_ATTACH_GLOBAL = 1,
  CU_MEM_ATTACH_HOST,
  CU_MEM_ATTACH_SINGLE = 4
} CUmemAttach_flags;
typedef enum CUstreamCaptureMode_enum {
  CU_STREAM_CAPTURE_MODE_GLOBAL,
  CU_STREAM_CAPTURE_MODE_THREAD_LOCAL,
  CU_STREAM_CAPTURE_MODE_RELAXED
} CUstreamCaptureMode;
typedef enum CUstreamWaitValue_flags_enum {
  CU_STREAM_WAIT_VALUE_GEQ,
  CU_STREAM_WAIT_VALUE_EQ,
  CU_STREAM_WAIT_VALUE_AND,
  CU_STREAM_WAIT_VALUE_NOR,
  CU_STREAM_WAIT_VALUE_FLUSH = 1 << 30
} CUstreamWaitValue_flags;
typedef enum CUstreamWriteValue_flags_enum {
  CU_STREAM_WRITE_VALUE_DEFAULT,
  CU_STREAM_WRITE_VALUE_NO_MEMORY_BARRIER
} CUstreamWriteValue_flags;
typedef enum CUlaunchAttributeID_enum {
  CU_LAUNCH_ATTRIBUTE_IGNORE,
  CU_LAUNCH_ATTRIBUTE_COOPERATIVE = 2,
  CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION = 4,
  CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION = 6,
  CU_LAUNCH_ATTRIBUTE_PRIORITY = 8
} CUlaunchAttributeID;
typedef enum CUcomputemode_enum {
  CU_COMPUTEMODE_DEFAULT,
  CU_COMPUTEMODE_PROHIBITED = 2,
  CU_COMPUTEMODE_EXCLUSIVE_PROCESS
} CUcomputemode;
typedef enum CUarray_format_enum {
  CU_AD_FORMAT_UNSIGNED_INT8 = 1,
  CU_AD_FORMAT_UNSIGNED_INT16,
  CU_AD_FORMAT_UNSIGNED_INT32,
  CU_AD_FORMAT_SIGNED_INT8 = 8,
  CU_AD_FORMAT_SIGNED_INT16,
  CU_AD_FORMAT_SIGNED_INT32,
  CU_AD_FORMAT_HALF = 0x10,
  CU_AD_FORMAT_FLOAT = 0x20
} CUarray_format;
typedef enum CUjit_option_enum {
  CU_JIT_MAX_REGISTERS,
  CU_JIT_THREADS_PER_BLOCK,
  CU_JIT_WALL_TIME,
  CU_JIT_INFO_LOG_BUFFER,
  CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES,
  CU_JIT_ERROR_LOG_BUFFER,
  CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES
} CUjit_option;
typedef enum CUdevice_attribute_enum {
  CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK = 1,
  CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X,
  CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y,
  CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z,
  CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X,
  CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y,
  CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z,
  CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK,
  CU_DEVICE_ATTRIBUTE_TOTAL_CONSTANT_MEMORY,
  CU_DEVICE_ATTRIBUTE_WARP_SIZE,
  CU_DEVICE_ATTRIBUTE_CLOCK_RATE = 13,
  CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT = 16,
  CU_DEVICE_ATTRIBUTE_INTEGRATED = 18,
  CU_DEVICE_ATTRIBUTE_COMPUTE_MODE = 20,
  CU_DEVICE_ATTRIBUTE_UNIFIED_ADDRESSING = 41,
  CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR = 75,
  CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR
} CUdevice_attribute;
#define CU_STREAM_LEGACY ((CUstream)0x1)
#define CU_STREAM_PER_THREAD ((CUstream)0x2)
#define CU_MEMHOSTALLOC_PORTABLE 0x01
#define CU_MEMHOSTALLOC_DEVICEMAP 0x02
#define CU_MEMHOSTALLOC_WRITECOMBINED 0x04
#define CU_MEMHOSTREGISTER_PORTABLE 0x01
#define CU_MEMHOSTREGISTER_DEVICEMAP 0x02
#define CU_LAUNCH_PARAM_END ((void *)0x00)
#define CU_LAUNCH_PARAM_BUFFER_POINTER ((void *)0x01)
#define CU_LAUNCH_PARAM_BUFFER_SIZE ((void *)0x02)

#define __CU_MEMORY(side, host) \
  CUmemorytype side##MemoryType; \
  host *side##Host; \
  CUdeviceptr side##Device; \
  CUarray side##Array
typedef struct CUDA_MEMCPY2D_st {
  size_t srcXInBytes, srcY;
  __CU_MEMORY(src, const void);
  size_t srcPitch, dstXInBytes, dstY;
  __CU_MEMORY(dst, void);
  size_t dstPitch, WidthInBytes, Height;
} CUDA_MEMCPY2D;
#define __CU_MEMCPY3D(name, source, destination) \
  typedef struct name##_st { \
    size_t srcXInBytes, srcY, srcZ, srcLOD; \
    __CU_MEMORY(src, const void); \
    source; \
    size_t srcPitch, srcHeight, dstXInBytes, dstY, dstZ, dstLOD; \
    __CU_MEMORY(dst, void); \
    destination; \
    size_t dstPitch, dstHeight, WidthInBytes, Height, Depth; \
  } name
__CU_MEMCPY3D(CUDA_MEMCPY3D, void *reserved0, void *reserved1);
__CU_MEMCPY3D(CUDA_MEMCPY3D_PEER, CUcontext srcContext, CUcontext dstContext);
typedef struct CUDA_ARRAY_DESCRIPTOR_st {
  size_t Width, Height;
  CUarray_format Format;
  unsigned NumChannels;
} CUDA_ARRAY_DESCRIPTOR;
typedef struct CUDA_ARRAY3D_DESCRIPTOR_st {
  size_t Width, Height, Depth;
  CUarray_format Format;
  unsigned NumChannels, Flags;
} CUDA_ARRAY3D_DESCRIPTOR;
typedef struct CUDA_MEMSET_NODE_PARAMS_st {
  CUdeviceptr dst;
  size_t pitch;
  unsigned value, elementSize;
  size_t width, height;
} CUDA_MEMSET_NODE_PARAMS;
typedef union CUlaunchAttributeValue_union {
  char pad[64] __align__(8);
  int cooperative, programmaticStreamSerializationAllowed, priority;
  struct {
    unsigned x, y, z;
  } clusterDim;
} CUlaunchAttributeValue;
typedef struct CUlaunchAttribute_st {
  CUlaunchAttributeID id;
  CUlaunchAttributeValue value;
} CUlaunchAttribute;
typedef struct CUlaunchConfig_st {
  unsigned gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ, sharedMemBytes;
  CUstream hStream;
  CUlaunchAttribute *attrs;
  unsigned numAttrs;
} CUlaunchConfig;

#define __CU_COPY(name, ...) CUresult name(__VA_ARGS__), name##Async(__VA_ARGS__, CUstream)
#define __CU_FILL(bits, type) \
  __CU_COPY(cuMemsetD##bits, CUdeviceptr, type, size_t); \
  __CU_COPY(cuMemsetD2D##bits, CUdeviceptr, size_t dstPitch, type, size_t Width, size_t Height)
__GPU_BEGIN_C
CUresult cuInit(unsigned), cuDriverGetVersion(int *), cuGetErrorName(CUresult, const char **),
    cuGetErrorString(CUresult, const char **);
CUresult cuDeviceGet(CUdevice *, int), cuDeviceGetCount(int *),
    cuDeviceGetName(char *, int, CUdevice), cuDeviceTotalMem(size_t *, CUdevice),
    cuDeviceGetAttribute(int *, CUdevice_attribute, CUdevice),
    cuDeviceComputeCapability(int *, int *, CUdevice),
    cuDeviceCanAccessPeer(int *, CUdevice, CUdevice),
    cuDevicePrimaryCtxRetain(CUcontext *, CUdevice), cuDevicePrimaryCtxRelease(CUdevice);
// cuCtxCreate gained a parameter in CUDA 13.
CUresult cuCtxCreate(CUcontext *, ...), cuCtxDestroy(CUcontext), cuCtxSetCurrent(CUcontext),
    cuCtxGetCurrent(CUcontext *), cuCtxPushCurrent(CUcontext), cuCtxPopCurrent(CUcontext *),
    cuCtxGetDevice(CUdevice *), cuCtxSynchronize(void), cuCtxEnablePeerAccess(CUcontext, unsigned);
CUresult cuModuleLoad(CUmodule *, const char *), cuModuleLoadData(CUmodule *, const void *),
    cuModuleLoadDataEx(CUmodule *, const void *, unsigned, CUjit_option *, void **),
    cuModuleUnload(CUmodule), cuModuleGetFunction(CUfunction *, CUmodule, const char *),
    cuModuleGetGlobal(CUdeviceptr *, size_t *, CUmodule, const char *);
CUresult cuMemAlloc(CUdeviceptr *, size_t),
    cuMemAllocPitch(CUdeviceptr *, size_t *, size_t WidthInBytes, size_t Height, unsigned),
    cuMemAllocManaged(CUdeviceptr *, size_t, unsigned),
    cuMemAllocAsync(CUdeviceptr *, size_t, CUstream), cuMemAllocHost(void **, size_t),
    cuMemHostAlloc(void **, size_t, unsigned), cuMemHostRegister(void *, size_t, unsigned),
    cuMemHostUnregister(void *), cuMemHostGetDevicePointer(CUdeviceptr *, void *, unsigned),
    cuMemFree(CUdeviceptr), cuMemFreeAsync(CUdeviceptr, CUstream), cuMemFreeHost(void *),
    cuMemGetInfo(size_t *, size_t *), cuArrayCreate(CUarray *, const CUDA_ARRAY_DESCRIPTOR *),
    cuArray3DCreate(CUarray *, const CUDA_ARRAY3D_DESCRIPTOR *), cuArrayDestroy(CUarray);
__CU_COPY(cuMemcpy, CUdeviceptr dst, CUdeviceptr src, size_t);
__CU_COPY(cuMemcpyHtoD, CUdeviceptr dst, const void *src, size_t);
__CU_COPY(cuMemcpyDtoH, void *dst, CUdeviceptr src, size_t);
__CU_COPY(cuMemcpyDtoD, CUdeviceptr dst, CUdeviceptr src, size_t);
__CU_COPY(cuMemcpyHtoA, CUarray dst, size_t, const void *src, size_t);
__CU_COPY(cuMemcpyAtoH, void *dst, CUarray src, size_t, size_t);
__CU_COPY(cuMemcpyPeer, CUdeviceptr dst, CUcontext, CUdeviceptr src, CUcontext, size_t);
__CU_COPY(cuMemcpy2D, const CUDA_MEMCPY2D *);
__CU_COPY(cuMemcpy3D, const CUDA_MEMCPY3D *);
__CU_COPY(cuMemcpy3DPeer, const CUDA_MEMCPY3D_PEER *);
CUresult cuMemcpy2DUnaligned(const CUDA_MEMCPY2D *);
__CU_FILL(8, unsigned char);
__CU_FILL(16, unsigned short);
__CU_FILL(32, unsigned);
CUresult cuStreamCreate(CUstream *, unsigned),
    cuStreamCreateWithPriority(CUstream *, unsigned, int), cuStreamDestroy(CUstream),
    cuStreamSynchronize(CUstream), cuStreamQuery(CUstream),
    cuStreamWaitEvent(CUstream, CUevent, unsigned),
    cuStreamAddCallback(CUstream, void (*)(CUstream, CUresult, void *), void *, unsigned),
    cuStreamBeginCapture(CUstream, CUstreamCaptureMode), cuStreamEndCapture(CUstream, CUgraph *),
    cuStreamWaitValue32(CUstream, CUdeviceptr, cuuint32_t, unsigned),
    cuStreamWriteValue32(CUstream, CUdeviceptr, cuuint32_t, unsigned),
    cuStreamWaitValue64(CUstream, CUdeviceptr, cuuint64_t, unsigned),
    cuStreamWriteValue64(CUstream, CUdeviceptr, cuuint64_t, unsigned);
CUresult cuEventCreate(CUevent *, unsigned), cuEventDestroy(CUevent),
    cuEventRecord(CUevent, CUstream), cuEventQuery(CUevent), cuEventSynchronize(CUevent),
    cuEventElapsedTime(float *, CUevent, CUevent);
#define __CU_LAUNCH \
  CUfunction, unsigned gridDimX, unsigned gridDimY, unsigned gridDimZ, unsigned blockDimX, \
      unsigned blockDimY, unsigned blockDimZ, unsigned, CUstream, void **
CUresult cuLaunchKernel(__CU_LAUNCH, void **), cuLaunchCooperativeKernel(__CU_LAUNCH),
    cuLaunchKernelEx(const CUlaunchConfig *, CUfunction, void **, void **),
    cuLaunchHostFunc(CUstream, CUhostFn, void *);
#define __CU_BLOCK_SIZE int *, int *, CUfunction, size_t (*)(int), size_t, int
CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int *, CUfunction, int, size_t),
    cuOccupancyMaxPotentialBlockSize(__CU_BLOCK_SIZE),
    cuOccupancyMaxPotentialBlockSizeWithFlags(__CU_BLOCK_SIZE, unsigned);
CUresult cuGraphCreate(CUgraph *, unsigned), cuGraphDestroy(CUgraph),
    cuGraphInstantiate(CUgraphExec *, CUgraph, unsigned long long),
    cuGraphInstantiateWithFlags(CUgraphExec *, CUgraph, unsigned long long),
    cuGraphLaunch(CUgraphExec, CUstream), cuGraphExecDestroy(CUgraphExec),
    cuGraphAddMemcpyNode(CUgraphNode *, CUgraph, const CUgraphNode *, size_t, const CUDA_MEMCPY3D *,
                         CUcontext),
    cuGraphAddMemsetNode(CUgraphNode *, CUgraph, const CUgraphNode *, size_t,
                         const CUDA_MEMSET_NODE_PARAMS *, CUcontext);
__GPU_END_C
