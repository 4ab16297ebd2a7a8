// The runtime API's types whose layout and values CUDA and HIP share.
#pragma once
#include "vectors.h"

#define __GPU_ENUM(name, ...) typedef enum __GPU(name) { __VA_ARGS__ } __GPU(name)
#define __GPU_STRUCT(name, ...) \
  typedef struct __GPU(name) { \
    __VA_ARGS__; \
  } __GPU(name)

typedef struct __GPU(Array) * __GPU(Array_t);
typedef const struct __GPU(Array) * __GPU(Array_const_t);
typedef struct __GPU(MipmappedArray) * __GPU(MipmappedArray_t);
typedef struct __GPU(GraphicsResource) * __GPU(GraphicsResource_t);
typedef void (*__GPU(HostFn_t))(void *);
typedef void (*__GPU(StreamCallback_t))(__GPU(Stream_t), __GPU(Error_t), void *);

__GPU_ENUM(MemcpyKind, __GPU(MemcpyHostToHost), __GPU(MemcpyHostToDevice),
           __GPU(MemcpyDeviceToHost), __GPU(MemcpyDeviceToDevice), __GPU(MemcpyDefault));
__GPU_ENUM(ChannelFormatKind, __GPU(ChannelFormatKindSigned), __GPU(ChannelFormatKindUnsigned),
           __GPU(ChannelFormatKindFloat), __GPU(ChannelFormatKindNone));
__GPU_ENUM(StreamCaptureMode, __GPU(StreamCaptureModeGlobal), __GPU(StreamCaptureModeThreadLocal),
           __GPU(StreamCaptureModeRelaxed));
__GPU_ENUM(StreamCaptureStatus, __GPU(StreamCaptureStatusNone), __GPU(StreamCaptureStatusActive),
           __GPU(StreamCaptureStatusInvalidated));
__GPU_ENUM(FuncCache, __GPU(FuncCachePreferNone), __GPU(FuncCachePreferShared),
           __GPU(FuncCachePreferL1), __GPU(FuncCachePreferEqual));
__GPU_ENUM(SharedMemConfig, __GPU(SharedMemBankSizeDefault), __GPU(SharedMemBankSizeFourByte),
           __GPU(SharedMemBankSizeEightByte));
__GPU_ENUM(FuncAttribute, __GPU(FuncAttributeMaxDynamicSharedMemorySize) = 8,
           __GPU(FuncAttributePreferredSharedMemoryCarveout),
           __GPU(FuncAttributeNonPortableClusterSizeAllowed) = 14);
__GPU_ENUM(ComputeMode, __GPU(ComputeModeDefault), __GPU(ComputeModeExclusive),
           __GPU(ComputeModeProhibited), __GPU(ComputeModeExclusiveProcess));
__GPU_ENUM(Limit, __GPU(LimitStackSize), __GPU(LimitPrintfFifoSize), __GPU(LimitMallocHeapSize),
           __GPU(LimitDevRuntimeSyncDepth), __GPU(LimitDevRuntimePendingLaunchCount),
           __GPU(LimitMaxL2FetchGranularity), __GPU(LimitPersistingL2CacheSize));
__GPU_ENUM(MemoryAdvise, __GPU(MemAdviseSetReadMostly) = 1, __GPU(MemAdviseUnsetReadMostly),
           __GPU(MemAdviseSetPreferredLocation), __GPU(MemAdviseUnsetPreferredLocation),
           __GPU(MemAdviseSetAccessedBy), __GPU(MemAdviseUnsetAccessedBy));
__GPU_ENUM(MemLocationType, __GPU(MemLocationTypeInvalid), __GPU(MemLocationTypeDevice),
           __GPU(MemLocationTypeHost), __GPU(MemLocationTypeHostNuma));
__GPU_ENUM(MemAllocationType, __GPU(MemAllocationTypeInvalid), __GPU(MemAllocationTypePinned));
__GPU_ENUM(MemAllocationHandleType, __GPU(MemHandleTypeNone),
           __GPU(MemHandleTypePosixFileDescriptor), __GPU(MemHandleTypeWin32));
__GPU_ENUM(MemAccessFlags, __GPU(MemAccessFlagsProtNone), __GPU(MemAccessFlagsProtRead),
           __GPU(MemAccessFlagsProtReadWrite) = 3);
__GPU_ENUM(MemPoolAttr, __GPU(MemPoolReuseFollowEventDependencies) = 1,
           __GPU(MemPoolReuseAllowOpportunistic), __GPU(MemPoolReuseAllowInternalDependencies),
           __GPU(MemPoolAttrReleaseThreshold), __GPU(MemPoolAttrReservedMemCurrent),
           __GPU(MemPoolAttrReservedMemHigh), __GPU(MemPoolAttrUsedMemCurrent),
           __GPU(MemPoolAttrUsedMemHigh));
__GPU_ENUM(GraphExecUpdateResult, __GPU(GraphExecUpdateSuccess), __GPU(GraphExecUpdateError),
           __GPU(GraphExecUpdateErrorTopologyChanged));
__GPU_ENUM(StreamUpdateCaptureDependenciesFlags, __GPU(StreamAddCaptureDependencies),
           __GPU(StreamSetCaptureDependencies));
__GPU_ENUM(GraphDependencyType, __GPU(GraphDependencyTypeDefault),
           __GPU(GraphDependencyTypeProgrammatic));
__GPU_ENUM(AccessProperty, __GPU(AccessPropertyNormal), __GPU(AccessPropertyStreaming),
           __GPU(AccessPropertyPersisting));

__GPU_STRUCT(ChannelFormatDesc, int x, y, z, w; __GPU(ChannelFormatKind) f);
__GPU_STRUCT(PitchedPtr, void *ptr; size_t pitch, xsize, ysize);
__GPU_STRUCT(Extent, size_t width, height, depth);
__GPU_STRUCT(Pos, size_t x, y, z);
__GPU_STRUCT(MemLocation, __GPU(MemLocationType) type; int id);
__GPU_STRUCT(MemAccessDesc, __GPU(MemLocation) location; __GPU(MemAccessFlags) flags);
__GPU_STRUCT(HostNodeParams, __GPU(HostFn_t) fn; void *userData);
__GPU_STRUCT(IpcMemHandle_t, char reserved[64]);
__GPU_STRUCT(IpcEventHandle_t, char reserved[64]);
typedef struct __GPU(GraphEdgeData_st) {
  unsigned char from_port, to_port, type, reserved[5];
} __GPU(GraphEdgeData);
typedef struct __GPU(LaunchConfig_st) {
  dim3 gridDim, blockDim;
  size_t dynamicSmemBytes;
  __GPU(Stream_t) stream;
  struct __GPU(LaunchAttribute_st) * attrs;
  unsigned numAttrs;
} __GPU(LaunchConfig_t);
typedef struct __GPU(Memcpy3DParms) {
  __GPU(Array_t) srcArray;
  __GPU(Pos) srcPos;
  __GPU(PitchedPtr) srcPtr;
  __GPU(Array_t) dstArray;
  __GPU(Pos) dstPos;
  __GPU(PitchedPtr) dstPtr;
  __GPU(Extent) extent;
  __GPU(MemcpyKind) kind;
} __GPU(Memcpy3DParms);
typedef struct __GPU(MemPoolProps) {
  __GPU(MemAllocationType) allocType;
  __GPU(MemAllocationHandleType) handleTypes;
  __GPU(MemLocation) location;
  void *win32SecurityAttributes;
  size_t maxSize;
  unsigned char reserved[56];
} __GPU(MemPoolProps);

#define __GPU_MAKE_STRUCT(name, parameters, ...) __GPU_MAKE(name, parameters, __VA_ARGS__)
__GPU_MAKE_STRUCT(__GPU(PitchedPtr), (void *d, size_t p, size_t xsz, size_t ysz), d, p, xsz, ysz)
__GPU_MAKE_STRUCT(__GPU(Extent), (size_t w, size_t h, size_t d), w, h, d)
__GPU_MAKE_STRUCT(__GPU(Pos), (size_t x, size_t y, size_t z), x, y, z)
