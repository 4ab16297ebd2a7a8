// The HIP runtime's handles, codes, flags and structures.
#pragma once
#include "../../common/gpu/qualifiers.h"
#define __GPU(name) hip##name
#define HIP_VERSION_MAJOR 6
#define HIP_VERSION_MINOR 2
#define HIP_VERSION_PATCH 0
#define HIP_VERSION 60200000
#ifndef __HIP_PLATFORM_AMD__
#define __HIP_PLATFORM_AMD__ 1
#endif

typedef struct ihipStream_t *hipStream_t;
typedef struct ihipEvent_t *hipEvent_t;
typedef struct ihipGraph *hipGraph_t;
typedef struct hipGraphNode *hipGraphNode_t;
typedef struct hipGraphExec *hipGraphExec_t;
typedef struct ihipMemPoolHandle_t *hipMemPool_t;
typedef struct ihipCtx_t *hipCtx_t;
typedef struct ihipModule_t *hipModule_t;
typedef struct ihipModuleSymbol_t *hipFunction_t;
typedef struct __hip_texture *hipTextureObject_t;
typedef struct __hip_surface *hipSurfaceObject_t;
typedef struct hipArray hipArray;
typedef void *hipDeviceptr_t;
typedef int hipDevice_t;

typedef enum hipError_t {
  hipSuccess,
  hipErrorInvalidValue,
  hipErrorOutOfMemory,
  hipErrorMemoryAllocation = 2,
  hipErrorNotInitialized,
  hipErrorInitializationError = 3,
  hipErrorDeinitialized,
  hipErrorInvalidConfiguration = 9,
  hipErrorInvalidPitchValue = 12,
  hipErrorInvalidSymbol,
  hipErrorInvalidDevicePointer = 17,
  hipErrorInvalidMemcpyDirection = 21,
  hipErrorInsufficientDriver = 35,
  hipErrorInvalidDeviceFunction = 98,
  hipErrorNoDevice = 100,
  hipErrorInvalidDevice,
  hipErrorInvalidContext = 201,
  hipErrorNoBinaryForGpu = 209,
  hipErrorUnsupportedLimit = 215,
  hipErrorFileNotFound = 301,
  hipErrorInvalidHandle = 400,
  hipErrorInvalidResourceHandle = 400,
  hipErrorNotFound = 500,
  hipErrorNotReady = 600,
  hipErrorIllegalAddress = 700,
  hipErrorLaunchOutOfResources,
  hipErrorLaunchTimeOut,
  hipErrorPeerAccessAlreadyEnabled = 704,
  hipErrorPeerAccessNotEnabled,
  hipErrorAssert = 710,
  hipErrorHostMemoryAlreadyRegistered = 712,
  hipErrorHostMemoryNotRegistered,
  hipErrorLaunchFailure = 719,
  hipErrorCooperativeLaunchTooLarge,
  hipErrorNotSupported = 801,
  hipErrorStreamCaptureUnsupported = 900,
  hipErrorStreamCaptureInvalidated,
  hipErrorUnknown = 999
} hipError_t;

#include "hip_vector_types.h"
#include "../../common/gpu/types.h"

typedef hipFuncCache hipFuncCache_t;
typedef hipLimit hipLimit_t;

#define hipStreamDefault 0x00
#define hipStreamNonBlocking 0x01
#define hipStreamLegacy ((hipStream_t)1)
#define hipStreamPerThread ((hipStream_t)2)
#define hipStreamWaitValueGte 0x0
#define hipStreamWaitValueEq 0x1
#define hipStreamWaitValueAnd 0x2
#define hipStreamWaitValueNor 0x3
#define hipEventDefault 0x0
#define hipEventBlockingSync 0x1
#define hipEventDisableTiming 0x2
#define hipEventInterprocess 0x4
#define hipEventReleaseToDevice 0x40000000
#define hipEventReleaseToSystem 0x80000000
#define hipEventRecordDefault 0x00
#define hipEventRecordExternal 0x01
#define hipEventWaitDefault 0x00
#define hipEventWaitExternal 0x01
#define hipHostMallocDefault 0x0
#define hipHostMallocPortable 0x1
#define hipHostMallocMapped 0x2
#define hipHostMallocWriteCombined 0x4
#define hipHostMallocNumaUser 0x20000000
#define hipHostMallocCoherent 0x40000000
#define hipHostMallocNonCoherent 0x80000000
#define hipHostAllocDefault 0x0
#define hipHostAllocPortable 0x1
#define hipHostAllocMapped 0x2
#define hipHostAllocWriteCombined 0x4
#define hipHostRegisterDefault 0x0
#define hipHostRegisterPortable 0x1
#define hipHostRegisterMapped 0x2
#define hipMemAttachGlobal 0x01
#define hipMemAttachHost 0x02
#define hipMemAttachSingle 0x04
#define hipDeviceMallocDefault 0x0
#define hipDeviceMallocFinegrained 0x1
#define hipDeviceScheduleAuto 0x0
#define hipDeviceScheduleSpin 0x1
#define hipDeviceScheduleYield 0x2
#define hipDeviceScheduleBlockingSync 0x4
#define hipDeviceMapHost 0x8
#define hipArrayDefault 0x00
#define hipArrayLayered 0x01
#define hipArraySurfaceLoadStore 0x02
#define hipGraphKernelNodePortDefault 0
#define hipGraphKernelNodePortProgrammatic 1
#define hipGraphKernelNodePortLaunchCompletion 2
#define hipOccupancyDefault 0x00
#define hipOccupancyDisableCachingOverride 0x01
#define hipCpuDeviceId (-1)
#define hipInvalidDeviceId (-2)
#define HIP_LAUNCH_PARAM_BUFFER_POINTER ((void *)0x01)
#define HIP_LAUNCH_PARAM_BUFFER_SIZE ((void *)0x02)
#define HIP_LAUNCH_PARAM_END ((void *)0x03)

typedef enum hipDeviceAttribute_t {
  hipDeviceAttributeEccEnabled,
  hipDeviceAttributeAsyncEngineCount = 2,
  hipDeviceAttributeCanMapHostMemory,
  hipDeviceAttributeClockRate = 5,
  hipDeviceAttributeComputeMode,
  hipDeviceAttributeConcurrentKernels = 8,
  hipDeviceAttributeConcurrentManagedAccess,
  hipDeviceAttributeCooperativeLaunch,
  hipDeviceAttributeDeviceOverlap = 12,
  hipDeviceAttributeIntegrated = 16,
  hipDeviceAttributeKernelExecTimeout = 18,
  hipDeviceAttributeL2CacheSize,
  hipDeviceAttributeComputeCapabilityMajor = 23,
  hipDeviceAttributeManagedMemory,
  hipDeviceAttributeMaxBlocksPerMultiProcessor,
  hipDeviceAttributeMaxBlockDimX,
  hipDeviceAttributeMaxBlockDimY,
  hipDeviceAttributeMaxBlockDimZ,
  hipDeviceAttributeMaxGridDimX,
  hipDeviceAttributeMaxGridDimY,
  hipDeviceAttributeMaxGridDimZ,
  hipDeviceAttributeMaxThreadsPerBlock = 56,
  hipDeviceAttributeMaxThreadsPerMultiProcessor,
  hipDeviceAttributeMaxPitch,
  hipDeviceAttributeMemoryBusWidth,
  hipDeviceAttributeMemoryClockRate,
  hipDeviceAttributeComputeCapabilityMinor,
  hipDeviceAttributeMultiprocessorCount = 63,
  hipDeviceAttributePageableMemoryAccess = 65,
  hipDeviceAttributeMaxRegistersPerBlock = 71,
  hipDeviceAttributeMaxRegistersPerMultiprocessor,
  hipDeviceAttributeMaxSharedMemoryPerBlock = 74,
  hipDeviceAttributeSharedMemPerBlockOptin,
  hipDeviceAttributeSharedMemPerMultiprocessor,
  hipDeviceAttributeStreamPrioritiesSupported = 78,
  hipDeviceAttributeTotalConstantMemory = 83,
  hipDeviceAttributeTotalGlobalMem,
  hipDeviceAttributeUnifiedAddressing,
  hipDeviceAttributeWarpSize = 87,
  hipDeviceAttributeMemoryPoolsSupported,
  hipDeviceAttributeMaxSharedMemoryPerMultiprocessor = 10002,
  hipDeviceAttributeImageSupport = 10014
} hipDeviceAttribute_t;
__GPU_ENUM(MemoryType, hipMemoryTypeUnregistered, hipMemoryTypeHost, hipMemoryTypeDevice,
           hipMemoryTypeManaged, hipMemoryTypeArray = 10, hipMemoryTypeUnified);
__GPU_ENUM(DataType, HIP_R_32F, HIP_R_64F, HIP_R_16F, HIP_R_8I, HIP_C_32F, HIP_C_64F, HIP_C_16F,
           HIP_R_32I = 10, HIP_R_16BF = 14);
typedef enum hipLaunchAttributeID {
  hipLaunchAttributeAccessPolicyWindow = 1,
  hipLaunchAttributeCooperative,
  hipLaunchAttributePriority = 8
} hipLaunchAttributeID,
    hipStreamAttrID, hipKernelNodeAttrID;
#define hipStreamAttributeAccessPolicyWindow hipLaunchAttributeAccessPolicyWindow
#define hipStreamAttributePriority hipLaunchAttributePriority
#define hipKernelNodeAttributeAccessPolicyWindow hipLaunchAttributeAccessPolicyWindow
#define hipKernelNodeAttributeCooperative hipLaunchAttributeCooperative
#define hipKernelNodeAttributePriority hipLaunchAttributePriority

typedef struct hipDeviceProp_t {
  char name[256], gcnArchName[256];
  size_t totalGlobalMem, totalConstMem, sharedMemPerBlock, sharedMemPerBlockOptin,
      sharedMemPerMultiprocessor, maxSharedMemoryPerMultiProcessor, memPitch, textureAlignment,
      texturePitchAlignment;
  int major, minor, gcnArch, warpSize, regsPerBlock, regsPerMultiprocessor, multiProcessorCount,
      maxThreadsPerBlock, maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor, maxThreadsDim[3],
      maxGridSize[3], maxTexture1D, maxTexture1DLinear, maxTexture2D[2], maxTexture3D[3], clockRate,
      clockInstructionRate, memoryClockRate, memoryBusWidth, l2CacheSize, computeMode,
      concurrentKernels, asyncEngineCount, deviceOverlap, pciDomainID, pciBusID, pciDeviceID,
      isMultiGpuBoard, isLargeBar, asicRevision, integrated, canMapHostMemory, unifiedAddressing,
      cooperativeLaunch, cooperativeMultiDeviceLaunch, kernelExecTimeoutEnabled, ECCEnabled,
      tccDriver, managedMemory, concurrentManagedAccess, pageableMemoryAccess;
} hipDeviceProp_t;
__GPU_STRUCT(
    PointerAttribute_t, union { hipMemoryType type, memoryType; }; int device;
    void *devicePointer, *hostPointer; int isManaged; unsigned allocationFlags);
__GPU_STRUCT(FuncAttributes, int binaryVersion, cacheModeCA; size_t constSizeBytes, localSizeBytes;
             int maxDynamicSharedSizeBytes, maxThreadsPerBlock, numRegs, preferredShmemCarveout,
             ptxVersion;
             size_t sharedSizeBytes);
__GPU_STRUCT(MemsetParams, void *dst; unsigned elementSize; size_t height, pitch; unsigned value;
             size_t width);
__GPU_STRUCT(KernelNodeParams, dim3 blockDim; void **extra, *func; dim3 gridDim;
             void **kernelParams; unsigned sharedMemBytes);
__GPU_STRUCT(AccessPolicyWindow, void *base_ptr; hipAccessProperty hitProp; float hitRatio;
             hipAccessProperty missProp; size_t num_bytes);
typedef union hipLaunchAttributeValue {
  char pad[64];
  hipAccessPolicyWindow accessPolicyWindow;
  int cooperative, priority;
} hipLaunchAttributeValue, hipStreamAttrValue, hipKernelNodeAttrValue;
typedef struct hipLaunchAttribute_st {
  hipLaunchAttributeID id;
  union {
    hipLaunchAttributeValue val, value;
  };
} hipLaunchAttribute;

#define __HIP_MEMORY(side, host) \
  hipMemoryType side##MemoryType; \
  host *side##Host; \
  hipDeviceptr_t side##Device; \
  hipArray_t side##Array
typedef struct hip_Memcpy2D {
  size_t srcXInBytes, srcY;
  __HIP_MEMORY(src, const void);
  size_t srcPitch, dstXInBytes, dstY;
  __HIP_MEMORY(dst, void);
  size_t dstPitch, WidthInBytes, Height;
} hip_Memcpy2D;
typedef struct HIP_MEMCPY3D {
  unsigned srcXInBytes, srcY, srcZ, srcLOD;
  __HIP_MEMORY(src, const void);
  unsigned srcPitch, srcHeight, dstXInBytes, dstY, dstZ, dstLOD;
  __HIP_MEMORY(dst, void);
  unsigned dstPitch, dstHeight, WidthInBytes, Height, Depth;
} HIP_MEMCPY3D;
