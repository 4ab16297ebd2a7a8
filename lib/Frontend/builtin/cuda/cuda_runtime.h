// The CUDA runtime API and, in CUDA source files, everything that nvcc declares by itself.
#pragma once
#define __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_API_H__
#include "driver_types.h"

#define __GPU_DEVICE_PROPERTIES cudaDeviceProp
#define __GPU_DEVICE_ATTRIBUTE cudaDeviceAttr
#define __GPU_POINTER_ATTRIBUTES cudaPointerAttributes
#define __GPU_BOUNDARY_MODES cudaBoundaryModeClamp, cudaBoundaryModeTrap
#define __GPU_MASK unsigned

#ifdef __GPU_LANGUAGE
#ifndef __CUDACC__
#define __CUDACC__ 1
#endif
#ifndef __CUDACC_VER_MAJOR__
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 0
#endif
__device__ const int warpSize = 32;
__device__ void __barrier_sync(unsigned), __barrier_sync_count(unsigned, unsigned);
__device__ void __cluster_barrier_arrive(), __cluster_barrier_arrive_relaxed(),
    __cluster_barrier_wait(), __threadfence_cluster();
__device__ void *__cluster_map_shared_rank(const void *, unsigned);
__device__ unsigned __clusterRelativeBlockRank(), __clusterSizeInBlocks();
#include "../../prelude/wide_intrinsics.h"
#include "../common/gpu/device.h"
#endif
#include "../common/gpu/textures.h"

__GPU_BEGIN_C
__GPU_COPY(Memcpy3DPeer, const cudaMemcpy3DPeerParms *);
__GPU_CALL(ThreadSynchronize, void);
__GPU_CALL(ThreadExit, void);
__GPU_CALL(CtxResetPersistingL2Cache, void);
__GPU_CALL(DeviceGetP2PAttribute, int *, cudaDeviceP2PAttr, int, int);
__GPU_CALL(DeviceGraphMemTrim, int);
__GPU_CALL(DeviceGetGraphMemAttribute, int, cudaGraphMemAttributeType, void *);
__GPU_CAPTURE_INFO(StreamGetCaptureInfo, const cudaGraphEdgeData **__GPU_DEFAULT(0),
                   size_t *__GPU_DEFAULT(0));
__GPU_CALL(StreamUpdateCaptureDependencies, cudaStream_t, cudaGraphNode_t *,
           const cudaGraphEdgeData *, size_t, unsigned __GPU_DEFAULT(0));
__GPU_CALL(GraphRemoveDependencies, __GPU_EDGES, const cudaGraphEdgeData *, size_t);
__GPU_CALL(GraphInstantiate, cudaGraphExec_t *, cudaGraph_t, unsigned long long __GPU_DEFAULT(0));
__GPU_CALL(GraphAddMemAllocNode, __GPU_NEW_NODE, cudaMemAllocNodeParams *);
__GPU_CALL(GraphicsMapResources, int, cudaGraphicsResource_t *, cudaStream_t __GPU_DEFAULT(0));
__GPU_CALL(GraphicsUnmapResources, int, cudaGraphicsResource_t *, cudaStream_t __GPU_DEFAULT(0));
__GPU_CALL(GraphicsResourceGetMappedPointer, void **, size_t *, cudaGraphicsResource_t);
__GPU_CALL(GraphicsSubResourceGetMappedArray, cudaArray_t *, cudaGraphicsResource_t, unsigned,
           unsigned);
__GPU_CALL(GraphicsResourceSetMapFlags, cudaGraphicsResource_t, unsigned);
__GPU_CALL(GraphicsUnregisterResource, cudaGraphicsResource_t);
#ifdef __GPU_LANGUAGE
// Clang turns <<<...>>> into calls of these, or of cudaConfigureCall.
__GPU_BOTH unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t = 0, void * = 0);
__device__ void *cudaGetParameterBuffer(size_t, size_t);
__device__ cudaError_t cudaLaunchDevice(void *, void *, dim3 grid, dim3 block, unsigned,
                                        cudaStream_t);
__device__ void cudaGridDependencySynchronize(), cudaTriggerProgrammaticLaunchCompletion();
#endif
__GPU_END_C

#ifdef __cplusplus
__GPU_CALL(EventCreate, cudaEvent_t *, unsigned);
__GPU_CALL(MallocHost, void **, size_t, unsigned);
__GPU_CALL(MemAdvise, const void *, size_t, cudaMemoryAdvise, cudaMemLocation);
__GPU_CALL(MemPrefetchAsync, const void *, size_t, cudaMemLocation, unsigned, cudaStream_t = 0);
__GPU_CALL(GraphInstantiate, cudaGraphExec_t *, cudaGraph_t, cudaGraphNode_t *, char *, size_t);
__GPU_CALL(GraphExecUpdate, cudaGraphExec_t, cudaGraph_t, cudaGraphExecUpdateResultInfo *);
__GPU_CALL(GraphAddDependencies, __GPU_EDGES, const cudaGraphEdgeData *, size_t);
// The forms of CUDA 12. Where null arguments fit both forms, a template gives way.
__GPU_CALL(GraphRemoveDependencies, __GPU_EDGES, size_t);
template <int = 0>
__GPU_CALL(StreamGetCaptureInfo, cudaStream_t, cudaStreamCaptureStatus *, unsigned long long *,
           cudaGraph_t *, const cudaGraphNode_t **, size_t *);
template <int = 0>
__GPU_CALL(StreamUpdateCaptureDependencies, cudaStream_t, cudaGraphNode_t *, size_t, unsigned = 0);
#endif
