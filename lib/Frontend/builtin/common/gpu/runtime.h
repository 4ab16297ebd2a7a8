// The runtime API's calls that CUDA and HIP share.
#pragma once
#include "types.h"

// Calls are declared for both sides, since kernels that launch kernels may make many of them.
#define __GPU_CALL(name, ...) __GPU_BOTH __GPU(Error_t) __GPU(name)(__VA_ARGS__)
#define __GPU_COPY(name, ...) \
  __GPU_CALL(name, __VA_ARGS__); \
  __GPU_CALL(name##Async, __VA_ARGS__, __GPU(Stream_t) __GPU_DEFAULT(0))
#define __GPU_NEW_NODE __GPU(GraphNode_t) *, __GPU(Graph_t), const __GPU(GraphNode_t) *, size_t
#define __GPU_NODE(kind, parameters) \
  __GPU_CALL(GraphAdd##kind##Node, __GPU_NEW_NODE, const __GPU(parameters) *); \
  __GPU_CALL(Graph##kind##NodeGetParams, __GPU(GraphNode_t), __GPU(parameters) *); \
  __GPU_CALL(Graph##kind##NodeSetParams, __GPU(GraphNode_t), const __GPU(parameters) *); \
  __GPU_CALL(GraphExec##kind##NodeSetParams, __GPU(GraphExec_t), __GPU(GraphNode_t), \
             const __GPU(parameters) *)
#define __GPU_EVENT_NODE(kind) \
  __GPU_CALL(GraphAdd##kind##Node, __GPU_NEW_NODE, __GPU(Event_t)); \
  __GPU_CALL(Graph##kind##NodeGetEvent, __GPU(GraphNode_t), __GPU(Event_t) *); \
  __GPU_CALL(Graph##kind##NodeSetEvent, __GPU(GraphNode_t), __GPU(Event_t)); \
  __GPU_CALL(GraphExec##kind##NodeSetEvent, __GPU(GraphExec_t), __GPU(GraphNode_t), __GPU(Event_t))
#define __GPU_COPY_NODE(declare, form, ...) \
  declare(GraphAddMemcpyNode##form, __GPU_NEW_NODE, __VA_ARGS__, __GPU(MemcpyKind)); \
  declare(GraphMemcpyNodeSetParams##form, __GPU(GraphNode_t), __VA_ARGS__, __GPU(MemcpyKind)); \
  declare(GraphExecMemcpyNodeSetParams##form, __GPU(GraphExec_t), __GPU(GraphNode_t), __VA_ARGS__, \
          __GPU(MemcpyKind))
#define __GPU_EDGES __GPU(Graph_t), const __GPU(GraphNode_t) *, const __GPU(GraphNode_t) *

__GPU_BEGIN_C
__GPU_BOTH const char *__GPU(GetErrorString)(__GPU(Error_t));
__GPU_BOTH const char *__GPU(GetErrorName)(__GPU(Error_t));
__GPU(ChannelFormatDesc) __GPU(CreateChannelDesc)(int, int, int, int, __GPU(ChannelFormatKind));

// Devices
__GPU_CALL(GetLastError, void);
__GPU_CALL(PeekAtLastError, void);
__GPU_CALL(GetDeviceCount, int *);
__GPU_CALL(GetDevice, int *);
__GPU_CALL(SetDevice, int);
__GPU_CALL(SetDeviceFlags, unsigned);
__GPU_CALL(GetDeviceFlags, unsigned *);
__GPU_CALL(GetDeviceProperties, __GPU_DEVICE_PROPERTIES *, int);
__GPU_CALL(ChooseDevice, int *, const __GPU_DEVICE_PROPERTIES *);
__GPU_CALL(DeviceGetAttribute, int *, __GPU_DEVICE_ATTRIBUTE, int);
__GPU_CALL(DeviceSynchronize, void);
__GPU_CALL(DeviceReset, void);
__GPU_CALL(DeviceSetLimit, __GPU(Limit), size_t);
__GPU_CALL(DeviceGetLimit, size_t *, __GPU(Limit));
__GPU_CALL(DeviceSetCacheConfig, __GPU(FuncCache));
__GPU_CALL(DeviceGetCacheConfig, __GPU(FuncCache) *);
__GPU_CALL(DeviceSetSharedMemConfig, __GPU(SharedMemConfig));
__GPU_CALL(DeviceGetStreamPriorityRange, int *, int *);
__GPU_CALL(DeviceCanAccessPeer, int *, int, int);
__GPU_CALL(DeviceEnablePeerAccess, int, unsigned);
__GPU_CALL(DeviceDisablePeerAccess, int);
__GPU_CALL(DeviceGetPCIBusId, char *, int, int);
__GPU_CALL(DriverGetVersion, int *);
__GPU_CALL(RuntimeGetVersion, int *);
__GPU_CALL(ProfilerStart, void);
__GPU_CALL(ProfilerStop, void);

// Allocation
__GPU_CALL(Malloc, void **, size_t);
__GPU_CALL(MallocHost, void **, size_t);
__GPU_CALL(HostAlloc, void **, size_t, unsigned);
__GPU_CALL(MallocManaged, void **, size_t, unsigned __GPU_DEFAULT(1));
__GPU_CALL(MallocPitch, void **, size_t *pitch, size_t width, size_t height);
__GPU_CALL(Malloc3D, __GPU(PitchedPtr) *, __GPU(Extent) extent);
__GPU_CALL(MallocArray, __GPU(Array_t) *, const __GPU(ChannelFormatDesc) *, size_t width,
           size_t height __GPU_DEFAULT(0), unsigned __GPU_DEFAULT(0));
__GPU_CALL(Malloc3DArray, __GPU(Array_t) *, const __GPU(ChannelFormatDesc) *, __GPU(Extent) extent,
           unsigned __GPU_DEFAULT(0));
__GPU_CALL(MallocMipmappedArray, __GPU(MipmappedArray_t) *, const __GPU(ChannelFormatDesc) *,
           __GPU(Extent), unsigned, unsigned __GPU_DEFAULT(0));
__GPU_CALL(GetMipmappedArrayLevel, __GPU(Array_t) *, __GPU(MipmappedArray_t), unsigned);
__GPU_CALL(ArrayGetInfo, __GPU(ChannelFormatDesc) *, __GPU(Extent) *, unsigned *, __GPU(Array_t));
__GPU_CALL(GetChannelDesc, __GPU(ChannelFormatDesc) *, __GPU(Array_const_t));
__GPU_CALL(MallocAsync, void **, size_t, __GPU(Stream_t));
__GPU_CALL(MallocFromPoolAsync, void **, size_t, __GPU(MemPool_t), __GPU(Stream_t));
__GPU_CALL(Free, void *);
__GPU_CALL(FreeHost, void *);
__GPU_CALL(FreeArray, __GPU(Array_t));
__GPU_CALL(FreeMipmappedArray, __GPU(MipmappedArray_t));
__GPU_CALL(FreeAsync, void *, __GPU(Stream_t));
__GPU_CALL(HostRegister, void *, size_t, unsigned);
__GPU_CALL(HostUnregister, void *);
__GPU_CALL(HostGetDevicePointer, void **, void *, unsigned);
__GPU_CALL(HostGetFlags, unsigned *, void *);
__GPU_CALL(GetSymbolAddress, void **, const void *);
__GPU_CALL(GetSymbolSize, size_t *, const void *);
__GPU_CALL(MemGetInfo, size_t *, size_t *);
__GPU_CALL(MemAdvise, const void *, size_t, __GPU(MemoryAdvise), int);
__GPU_CALL(MemPrefetchAsync, const void *, size_t, int, __GPU(Stream_t) __GPU_DEFAULT(0));
__GPU_CALL(PointerGetAttributes, __GPU_POINTER_ATTRIBUTES *, const void *);
__GPU_CALL(DeviceGetDefaultMemPool, __GPU(MemPool_t) *, int);
__GPU_CALL(DeviceGetMemPool, __GPU(MemPool_t) *, int);
__GPU_CALL(DeviceSetMemPool, int, __GPU(MemPool_t));
__GPU_CALL(MemPoolCreate, __GPU(MemPool_t) *, const __GPU(MemPoolProps) *);
__GPU_CALL(MemPoolDestroy, __GPU(MemPool_t));
__GPU_CALL(MemPoolTrimTo, __GPU(MemPool_t), size_t);
__GPU_CALL(MemPoolSetAttribute, __GPU(MemPool_t), __GPU(MemPoolAttr), void *);
__GPU_CALL(MemPoolGetAttribute, __GPU(MemPool_t), __GPU(MemPoolAttr), void *);
__GPU_CALL(MemPoolSetAccess, __GPU(MemPool_t), const __GPU(MemAccessDesc) *, size_t);
__GPU_CALL(IpcGetMemHandle, __GPU(IpcMemHandle_t) *, void *);
__GPU_CALL(IpcOpenMemHandle, void **, __GPU(IpcMemHandle_t), unsigned);
__GPU_CALL(IpcCloseMemHandle, void *);
__GPU_CALL(IpcGetEventHandle, __GPU(IpcEventHandle_t) *, __GPU(Event_t));
__GPU_CALL(IpcOpenEventHandle, __GPU(Event_t) *, __GPU(IpcEventHandle_t));

// Copies and fills
__GPU_COPY(Memcpy, void *dst, const void *src, size_t count, __GPU(MemcpyKind));
__GPU_COPY(MemcpyPeer, void *dst, int, const void *src, int, size_t count);
__GPU_COPY(MemcpyToSymbol, const void *symbol, const void *src, size_t count,
           size_t offset __GPU_DEFAULT(0),
           __GPU(MemcpyKind) __GPU_DEFAULT(__GPU(MemcpyHostToDevice)));
__GPU_COPY(MemcpyFromSymbol, void *dst, const void *symbol, size_t count,
           size_t offset __GPU_DEFAULT(0),
           __GPU(MemcpyKind) __GPU_DEFAULT(__GPU(MemcpyDeviceToHost)));
__GPU_COPY(MemcpyToArray, __GPU(Array_t) dst, size_t wOffset, size_t hOffset, const void *src,
           size_t count, __GPU(MemcpyKind));
__GPU_COPY(MemcpyFromArray, void *dst, __GPU(Array_const_t) src, size_t wOffset, size_t hOffset,
           size_t count, __GPU(MemcpyKind));
__GPU_COPY(Memcpy2D, void *dst, size_t dpitch, const void *src, size_t spitch, size_t width,
           size_t height, __GPU(MemcpyKind));
__GPU_COPY(Memcpy2DToArray, __GPU(Array_t) dst, size_t wOffset, size_t hOffset, const void *src,
           size_t spitch, size_t width, size_t height, __GPU(MemcpyKind));
__GPU_COPY(Memcpy2DFromArray, void *dst, size_t dpitch, __GPU(Array_const_t) src, size_t wOffset,
           size_t hOffset, size_t width, size_t height, __GPU(MemcpyKind));
__GPU_CALL(Memcpy2DArrayToArray, __GPU(Array_t) dst, size_t wOffsetDst, size_t hOffsetDst,
           __GPU(Array_const_t) src, size_t wOffsetSrc, size_t hOffsetSrc, size_t width,
           size_t height, __GPU(MemcpyKind) __GPU_DEFAULT(__GPU(MemcpyDeviceToDevice)));
__GPU_COPY(Memcpy3D, const __GPU(Memcpy3DParms) *);
__GPU_COPY(Memset, void *, int value, size_t count);
__GPU_COPY(Memset2D, void *, size_t pitch, int value, size_t width, size_t height);
__GPU_COPY(Memset3D, __GPU(PitchedPtr), int value, __GPU(Extent) extent);

// Streams and events
__GPU_CALL(StreamCreate, __GPU(Stream_t) *);
__GPU_CALL(StreamCreateWithFlags, __GPU(Stream_t) *, unsigned);
__GPU_CALL(StreamCreateWithPriority, __GPU(Stream_t) *, unsigned, int);
__GPU_CALL(StreamGetFlags, __GPU(Stream_t), unsigned *);
__GPU_CALL(StreamGetPriority, __GPU(Stream_t), int *);
__GPU_CALL(StreamGetId, __GPU(Stream_t), unsigned long long *);
__GPU_CALL(StreamGetDevice, __GPU(Stream_t), int *);
__GPU_CALL(StreamGetAttribute, __GPU(Stream_t), __GPU(StreamAttrID), __GPU(StreamAttrValue) *);
__GPU_CALL(StreamSetAttribute, __GPU(Stream_t), __GPU(StreamAttrID),
           const __GPU(StreamAttrValue) *);
__GPU_CALL(StreamDestroy, __GPU(Stream_t));
__GPU_CALL(StreamSynchronize, __GPU(Stream_t));
__GPU_CALL(StreamQuery, __GPU(Stream_t));
__GPU_CALL(StreamWaitEvent, __GPU(Stream_t), __GPU(Event_t), unsigned __GPU_DEFAULT(0));
__GPU_CALL(StreamAddCallback, __GPU(Stream_t), __GPU(StreamCallback_t), void *, unsigned);
__GPU_CALL(StreamAttachMemAsync, __GPU(Stream_t), void *, size_t __GPU_DEFAULT(0),
           unsigned __GPU_DEFAULT(4));
__GPU_CALL(LaunchHostFunc, __GPU(Stream_t), __GPU(HostFn_t), void *);
__GPU_CALL(EventCreate, __GPU(Event_t) *);
__GPU_CALL(EventCreateWithFlags, __GPU(Event_t) *, unsigned);
__GPU_CALL(EventRecord, __GPU(Event_t), __GPU(Stream_t) __GPU_DEFAULT(0));
__GPU_CALL(EventRecordWithFlags, __GPU(Event_t), __GPU(Stream_t) __GPU_DEFAULT(0),
           unsigned __GPU_DEFAULT(0));
__GPU_CALL(EventQuery, __GPU(Event_t));
__GPU_CALL(EventSynchronize, __GPU(Event_t));
__GPU_CALL(EventElapsedTime, float *, __GPU(Event_t), __GPU(Event_t));
__GPU_CALL(EventDestroy, __GPU(Event_t));

// Launches
__GPU_CALL(ConfigureCall, dim3 grid, dim3 block, size_t __GPU_DEFAULT(0),
           __GPU(Stream_t) __GPU_DEFAULT(0));
__GPU_CALL(LaunchKernel, const void *, dim3 grid, dim3 block, void **, size_t __GPU_DEFAULT(0),
           __GPU(Stream_t) __GPU_DEFAULT(0));
__GPU_CALL(LaunchCooperativeKernel, const void *, dim3 grid, dim3 block, void **,
           size_t __GPU_DEFAULT(0), __GPU(Stream_t) __GPU_DEFAULT(0));
__GPU_CALL(LaunchKernelExC, const __GPU(LaunchConfig_t) *, const void *, void **);
__GPU_CALL(FuncSetAttribute, const void *, __GPU(FuncAttribute), int);
__GPU_CALL(FuncGetAttributes, struct __GPU(FuncAttributes) *, const void *);
__GPU_CALL(FuncSetCacheConfig, const void *, __GPU(FuncCache));
__GPU_CALL(FuncSetSharedMemConfig, const void *, __GPU(SharedMemConfig));
__GPU_CALL(OccupancyMaxActiveBlocksPerMultiprocessor, int *, const void *, int, size_t);
__GPU_CALL(OccupancyMaxActiveBlocksPerMultiprocessorWithFlags, int *, const void *, int, size_t,
           unsigned);

// Graphs
__GPU_CALL(StreamBeginCapture, __GPU(Stream_t), __GPU(StreamCaptureMode));
__GPU_CALL(StreamBeginCaptureToGraph, __GPU(Stream_t), __GPU(Graph_t), const __GPU(GraphNode_t) *,
           const __GPU(GraphEdgeData) *, size_t, __GPU(StreamCaptureMode));
__GPU_CALL(ThreadExchangeStreamCaptureMode, __GPU(StreamCaptureMode) *);
__GPU_CALL(StreamEndCapture, __GPU(Stream_t), __GPU(Graph_t) *);
__GPU_CALL(StreamIsCapturing, __GPU(Stream_t), __GPU(StreamCaptureStatus) *);
#define __GPU_CAPTURE_INFO(name, ...) \
  __GPU_CALL(name, __GPU(Stream_t), __GPU(StreamCaptureStatus) *, \
             unsigned long long *__GPU_DEFAULT(0), __GPU(Graph_t) * __GPU_DEFAULT(0), \
             const __GPU(GraphNode_t) * *__GPU_DEFAULT(0), __VA_ARGS__)
__GPU_CAPTURE_INFO(StreamGetCaptureInfo_v2, size_t *__GPU_DEFAULT(0));
__GPU_CALL(GraphCreate, __GPU(Graph_t) *, unsigned);
__GPU_CALL(GraphClone, __GPU(Graph_t) *, __GPU(Graph_t));
__GPU_CALL(GraphDestroy, __GPU(Graph_t));
__GPU_CALL(GraphGetNodes, __GPU(Graph_t), __GPU(GraphNode_t) *, size_t *);
__GPU_CALL(GraphGetRootNodes, __GPU(Graph_t), __GPU(GraphNode_t) *, size_t *);
__GPU_CALL(GraphAddDependencies, __GPU_EDGES, size_t);
__GPU_CALL(GraphNodeFindInClone, __GPU(GraphNode_t) *, __GPU(GraphNode_t), __GPU(Graph_t));
__GPU_CALL(GraphDestroyNode, __GPU(GraphNode_t));
__GPU_CALL(GraphDebugDotPrint, __GPU(Graph_t), const char *, unsigned);
__GPU_CALL(GraphInstantiateWithFlags, __GPU(GraphExec_t) *, __GPU(Graph_t),
           unsigned long long __GPU_DEFAULT(0));
__GPU_CALL(GraphUpload, __GPU(GraphExec_t), __GPU(Stream_t));
__GPU_CALL(GraphLaunch, __GPU(GraphExec_t), __GPU(Stream_t));
__GPU_CALL(GraphExecDestroy, __GPU(GraphExec_t));
__GPU_CALL(GraphExecUpdate, __GPU(GraphExec_t), __GPU(Graph_t), __GPU(GraphNode_t) *,
           __GPU(GraphExecUpdateResult) *);
__GPU_CALL(GraphAddEmptyNode, __GPU_NEW_NODE);
__GPU_CALL(GraphAddChildGraphNode, __GPU_NEW_NODE, __GPU(Graph_t));
__GPU_CALL(GraphChildGraphNodeGetGraph, __GPU(GraphNode_t), __GPU(Graph_t) *);
__GPU_CALL(GraphKernelNodeGetAttribute, __GPU(GraphNode_t), __GPU(KernelNodeAttrID),
           __GPU(KernelNodeAttrValue) *);
__GPU_CALL(GraphKernelNodeSetAttribute, __GPU(GraphNode_t), __GPU(KernelNodeAttrID),
           const __GPU(KernelNodeAttrValue) *);
__GPU_EVENT_NODE(EventRecord);
__GPU_EVENT_NODE(EventWait);
__GPU_COPY_NODE(__GPU_CALL, 1D, void *dst, const void *src, size_t count);
__GPU_COPY_NODE(__GPU_CALL, ToSymbol, const void *symbol, const void *src, size_t count,
                size_t offset);
__GPU_COPY_NODE(__GPU_CALL, FromSymbol, void *dst, const void *symbol, size_t count, size_t offset);
__GPU_CALL(GraphAddMemFreeNode, __GPU_NEW_NODE, void *);
__GPU_NODE(Kernel, KernelNodeParams);
__GPU_NODE(Memcpy, Memcpy3DParms);
__GPU_NODE(Memset, MemsetParams);
__GPU_NODE(Host, HostNodeParams);
__GPU_END_C

#ifdef __cplusplus
#define __GPU_TYPED(...) template <class _Tp> __GPU_CALL(__VA_ARGS__)
template <class _Tp> __GPU(ChannelFormatDesc) __GPU(CreateChannelDesc)();
__GPU_TYPED(Malloc, _Tp **, size_t);
__GPU_TYPED(MallocHost, _Tp **, size_t, unsigned = 0);
__GPU_TYPED(HostAlloc, _Tp **, size_t, unsigned);
__GPU_TYPED(MallocManaged, _Tp **, size_t, unsigned = 1);
__GPU_TYPED(MallocPitch, _Tp **, size_t *pitch, size_t width, size_t height);
__GPU_TYPED(MallocAsync, _Tp **, size_t, __GPU(Stream_t));
__GPU_TYPED(MallocAsync, _Tp **, size_t, __GPU(MemPool_t), __GPU(Stream_t));
__GPU_TYPED(MallocFromPoolAsync, _Tp **, size_t, __GPU(MemPool_t), __GPU(Stream_t));
__GPU_TYPED(HostGetDevicePointer, _Tp **, void *, unsigned);
__GPU_TYPED(GetSymbolAddress, void **, const _Tp &);
__GPU_TYPED(GetSymbolSize, size_t *, const _Tp &);
__GPU_TYPED(MemcpyToSymbol, const _Tp &symbol, const void *src, size_t count, size_t offset = 0,
            __GPU(MemcpyKind) = __GPU(MemcpyHostToDevice));
__GPU_TYPED(MemcpyToSymbolAsync, const _Tp &symbol, const void *src, size_t count,
            size_t offset = 0, __GPU(MemcpyKind) = __GPU(MemcpyHostToDevice), __GPU(Stream_t) = 0);
__GPU_TYPED(MemcpyFromSymbol, void *dst, const _Tp &symbol, size_t count, size_t offset = 0,
            __GPU(MemcpyKind) = __GPU(MemcpyDeviceToHost));
__GPU_TYPED(MemcpyFromSymbolAsync, void *dst, const _Tp &symbol, size_t count, size_t offset = 0,
            __GPU(MemcpyKind) = __GPU(MemcpyDeviceToHost), __GPU(Stream_t) = 0);
__GPU_COPY_NODE(__GPU_TYPED, ToSymbol, const _Tp &symbol, const void *src, size_t count,
                size_t offset);
__GPU_COPY_NODE(__GPU_TYPED, FromSymbol, void *dst, const _Tp &symbol, size_t count, size_t offset);
template <class... _Parameters, class... _Args>
__GPU_CALL(LaunchKernelEx, const __GPU(LaunchConfig_t) *, void (*)(_Parameters...), _Args &&...);
__GPU_TYPED(LaunchKernel, _Tp *, dim3 grid, dim3 block, void **, size_t = 0, __GPU(Stream_t) = 0);
__GPU_TYPED(LaunchCooperativeKernel, _Tp *, dim3 grid, dim3 block, void **, size_t = 0,
            __GPU(Stream_t) = 0);
__GPU_TYPED(FuncSetAttribute, _Tp *, __GPU(FuncAttribute), int);
__GPU_TYPED(FuncGetAttributes, __GPU(FuncAttributes) *, _Tp *);
__GPU_TYPED(FuncSetCacheConfig, _Tp *, __GPU(FuncCache));
__GPU_TYPED(FuncSetSharedMemConfig, _Tp *, __GPU(SharedMemConfig));
__GPU_TYPED(OccupancyMaxActiveBlocksPerMultiprocessor, int *, _Tp, int, size_t);
__GPU_TYPED(OccupancyMaxPotentialBlockSize, int *, int *, _Tp, size_t = 0, int = 0);
__GPU_TYPED(OccupancyMaxActiveBlocksPerMultiprocessorWithFlags, int *, _Tp, int, size_t, unsigned);
__GPU_TYPED(OccupancyMaxPotentialBlockSizeWithFlags, int *, int *, _Tp, size_t = 0, int = 0,
            unsigned = 0);
// A template that is given a lambda needs a body.
#define __GPU_BLOCK_SIZE(form, ...) \
  template <class _Tp, class _Bytes> \
  __GPU_CALL(OccupancyMaxPotentialBlockSize##form, int *__grid, int *__block, _Tp __kernel, \
             _Bytes, __VA_ARGS__) { \
    return __GPU(OccupancyMaxPotentialBlockSize)(__grid, __block, __kernel, 0, __limit); \
  }
__GPU_BLOCK_SIZE(VariableSMem, int __limit = 0)
__GPU_BLOCK_SIZE(VariableSMemWithFlags, int __limit = 0, unsigned = 0)
#endif
