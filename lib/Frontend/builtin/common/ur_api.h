// Unified Runtime's allocations, queues, events and commands.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#define UR_APICALL
#define UR_APIEXPORT

typedef struct ur_adapter_handle_t_ *ur_adapter_handle_t;
typedef struct ur_platform_handle_t_ *ur_platform_handle_t;
typedef struct ur_device_handle_t_ *ur_device_handle_t;
typedef struct ur_context_handle_t_ *ur_context_handle_t;
typedef struct ur_queue_handle_t_ *ur_queue_handle_t;
typedef struct ur_event_handle_t_ *ur_event_handle_t;
typedef struct ur_mem_handle_t_ *ur_mem_handle_t;
typedef struct ur_usm_pool_handle_t_ *ur_usm_pool_handle_t;
typedef struct ur_program_handle_t_ *ur_program_handle_t;
typedef struct ur_kernel_handle_t_ *ur_kernel_handle_t;
typedef struct ur_sampler_handle_t_ *ur_sampler_handle_t;
typedef struct ur_context_properties_t ur_context_properties_t;
typedef struct ur_kernel_arg_value_properties_t ur_kernel_arg_value_properties_t;
typedef struct ur_kernel_arg_local_properties_t ur_kernel_arg_local_properties_t;
typedef struct ur_kernel_arg_pointer_properties_t ur_kernel_arg_pointer_properties_t;
typedef struct ur_kernel_arg_sampler_properties_t ur_kernel_arg_sampler_properties_t;
typedef struct ur_kernel_launch_property_t ur_kernel_launch_property_t;
typedef struct ur_exp_async_usm_alloc_properties_t ur_exp_async_usm_alloc_properties_t;
typedef struct ur_exp_enqueue_ext_properties_t ur_exp_enqueue_ext_properties_t;
typedef uint32_t ur_mem_flags_t, ur_queue_flags_t, ur_map_flags_t, ur_usm_migration_flags_t,
    ur_usm_advice_flags_t;

typedef enum ur_result_t {
  UR_RESULT_SUCCESS,
  UR_RESULT_ERROR_INVALID_QUEUE = 3,
  UR_RESULT_ERROR_INVALID_VALUE,
  UR_RESULT_ERROR_INVALID_EVENT = 12,
  UR_RESULT_ERROR_OUT_OF_HOST_MEMORY = 38,
  UR_RESULT_ERROR_OUT_OF_DEVICE_MEMORY,
  UR_RESULT_ERROR_OUT_OF_RESOURCES,
  UR_RESULT_ERROR_INVALID_SIZE = 49,
  UR_RESULT_ERROR_UNKNOWN = 0x7ffffffe
} ur_result_t;
typedef enum ur_structure_type_t {
  UR_STRUCTURE_TYPE_BUFFER_PROPERTIES = 2,
  UR_STRUCTURE_TYPE_BUFFER_REGION,
  UR_STRUCTURE_TYPE_USM_DESC = 7,
  UR_STRUCTURE_TYPE_QUEUE_PROPERTIES = 14,
  UR_STRUCTURE_TYPE_KERNEL_ARG_MEM_OBJ_PROPERTIES = 27
} ur_structure_type_t;
typedef enum ur_mem_flag_t {
  UR_MEM_FLAG_READ_WRITE = 1,
  UR_MEM_FLAG_WRITE_ONLY = 2,
  UR_MEM_FLAG_READ_ONLY = 4,
  UR_MEM_FLAG_USE_HOST_POINTER = 8,
  UR_MEM_FLAG_ALLOC_HOST_POINTER = 16,
  UR_MEM_FLAG_ALLOC_COPY_HOST_POINTER = 32
} ur_mem_flag_t;
typedef enum ur_queue_flag_t {
  UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE = 1,
  UR_QUEUE_FLAG_PROFILING_ENABLE = 2,
  UR_QUEUE_FLAG_ON_DEVICE = 4,
  UR_QUEUE_FLAG_ON_DEVICE_DEFAULT = 8,
  UR_QUEUE_FLAG_DISCARD_EVENTS = 16,
  UR_QUEUE_FLAG_PRIORITY_LOW = 32,
  UR_QUEUE_FLAG_PRIORITY_HIGH = 64,
  UR_QUEUE_FLAG_SUBMISSION_BATCHED = 128,
  UR_QUEUE_FLAG_SUBMISSION_IMMEDIATE = 256,
  UR_QUEUE_FLAG_USE_DEFAULT_STREAM = 512,
  UR_QUEUE_FLAG_SYNC_WITH_DEFAULT_STREAM = 1024
} ur_queue_flag_t;
typedef enum ur_queue_info_t {
  UR_QUEUE_INFO_CONTEXT,
  UR_QUEUE_INFO_DEVICE,
  UR_QUEUE_INFO_DEVICE_DEFAULT,
  UR_QUEUE_INFO_FLAGS,
  UR_QUEUE_INFO_REFERENCE_COUNT,
  UR_QUEUE_INFO_SIZE,
  UR_QUEUE_INFO_EMPTY
} ur_queue_info_t;
typedef enum ur_event_info_t {
  UR_EVENT_INFO_COMMAND_QUEUE,
  UR_EVENT_INFO_CONTEXT,
  UR_EVENT_INFO_COMMAND_TYPE,
  UR_EVENT_INFO_COMMAND_EXECUTION_STATUS,
  UR_EVENT_INFO_REFERENCE_COUNT
} ur_event_info_t;
typedef enum ur_event_status_t {
  UR_EVENT_STATUS_COMPLETE,
  UR_EVENT_STATUS_RUNNING,
  UR_EVENT_STATUS_SUBMITTED,
  UR_EVENT_STATUS_QUEUED,
  UR_EVENT_STATUS_ERROR
} ur_event_status_t;
typedef enum ur_execution_info_t {
  UR_EXECUTION_INFO_COMPLETE,
  UR_EXECUTION_INFO_RUNNING,
  UR_EXECUTION_INFO_SUBMITTED,
  UR_EXECUTION_INFO_QUEUED
} ur_execution_info_t;
typedef enum ur_map_flag_t {
  UR_MAP_FLAG_READ = 1,
  UR_MAP_FLAG_WRITE = 2,
  UR_MAP_FLAG_WRITE_INVALIDATE_REGION = 4
} ur_map_flag_t;
typedef enum ur_usm_migration_flag_t { UR_USM_MIGRATION_FLAG_DEFAULT = 1 } ur_usm_migration_flag_t;
typedef enum ur_usm_advice_flag_t { UR_USM_ADVICE_FLAG_DEFAULT = 1 } ur_usm_advice_flag_t;
typedef enum ur_buffer_create_type_t { UR_BUFFER_CREATE_TYPE_REGION } ur_buffer_create_type_t;

typedef struct ur_rect_offset_t {
  uint64_t x, y, z;
} ur_rect_offset_t;
typedef struct ur_rect_region_t {
  uint64_t width, height, depth;
} ur_rect_region_t;
#define __UR_STRUCT(name, next, ...) \
  typedef struct name { \
    ur_structure_type_t stype; \
    next *pNext; \
    __VA_ARGS__; \
  } name
__UR_STRUCT(ur_buffer_properties_t, void, void *pHost);
__UR_STRUCT(ur_buffer_region_t, const void, size_t origin, size);
__UR_STRUCT(ur_usm_desc_t, const void, ur_usm_advice_flags_t hints; uint32_t align);
__UR_STRUCT(ur_queue_properties_t, void, ur_queue_flags_t flags);
__UR_STRUCT(ur_kernel_arg_mem_obj_properties_t, void, ur_mem_flags_t memoryAccess);
typedef void (*ur_event_callback_t)(ur_event_handle_t, ur_execution_info_t, void *);

#define __UR_EVENTS uint32_t, const ur_event_handle_t *, ur_event_handle_t *
#define __UR_COMMAND(name, ...) \
  ur_result_t urEnqueue##name(ur_queue_handle_t, __VA_ARGS__, __UR_EVENTS)
#define __UR_TRANSFERS(verb, host) \
  __UR_COMMAND(MemBuffer##verb, ur_mem_handle_t, bool blocking, size_t offset, size_t size, \
               host *); \
  __UR_COMMAND(MemBuffer##verb##Rect, ur_mem_handle_t, bool blocking, \
               ur_rect_offset_t bufferOrigin, ur_rect_offset_t hostOrigin, \
               ur_rect_region_t region, size_t bufferRowPitch, size_t bufferSlicePitch, \
               size_t hostRowPitch, size_t hostSlicePitch, void *); \
  __UR_COMMAND(MemImage##verb, ur_mem_handle_t, bool blocking, ur_rect_offset_t origin, \
               ur_rect_region_t region, size_t rowPitch, size_t slicePitch, void *)
#define __UR_ALLOCATION const ur_usm_desc_t *, ur_usm_pool_handle_t, size_t size, void **
#define __UR_ENQUEUE_ALLOCATION(kind) \
  ur_result_t urEnqueueUSM##kind##AllocExp(ur_queue_handle_t, ur_usm_pool_handle_t, size_t size, \
                                           const ur_exp_async_usm_alloc_properties_t *, uint32_t, \
                                           const ur_event_handle_t *, void **, \
                                           ur_event_handle_t *)
#define __UR_ARGUMENT(kind, ...) \
  ur_result_t urKernelSetArg##kind(ur_kernel_handle_t, uint32_t index, __VA_ARGS__)
#define __UR_RANGE \
  ur_kernel_handle_t, uint32_t workDim, const size_t *offset, const size_t *globalSize, \
      const size_t *localSize

#ifdef __cplusplus
extern "C" {
#endif
ur_result_t urContextCreate(uint32_t, const ur_device_handle_t *, const ur_context_properties_t *,
                            ur_context_handle_t *);
ur_result_t urContextRetain(ur_context_handle_t), urContextRelease(ur_context_handle_t);
ur_result_t urQueueCreate(ur_context_handle_t, ur_device_handle_t, const ur_queue_properties_t *,
                          ur_queue_handle_t *);
ur_result_t urQueueFinish(ur_queue_handle_t), urQueueFlush(ur_queue_handle_t),
    urQueueRetain(ur_queue_handle_t), urQueueRelease(ur_queue_handle_t);
ur_result_t urQueueGetInfo(ur_queue_handle_t, ur_queue_info_t, size_t, void *, size_t *);
ur_result_t urEventGetInfo(ur_event_handle_t, ur_event_info_t, size_t, void *, size_t *);
ur_result_t urEventSetCallback(ur_event_handle_t, ur_execution_info_t, ur_event_callback_t, void *);
ur_result_t urEventWait(uint32_t, const ur_event_handle_t *), urEventRetain(ur_event_handle_t),
    urEventRelease(ur_event_handle_t);
ur_result_t urMemBufferCreate(ur_context_handle_t, ur_mem_flags_t, size_t size,
                              const ur_buffer_properties_t *, ur_mem_handle_t *);
ur_result_t urMemBufferPartition(ur_mem_handle_t, ur_mem_flags_t, ur_buffer_create_type_t,
                                 const ur_buffer_region_t *, ur_mem_handle_t *);
ur_result_t urMemRetain(ur_mem_handle_t), urMemRelease(ur_mem_handle_t);
ur_result_t urUSMHostAlloc(ur_context_handle_t, __UR_ALLOCATION);
ur_result_t urUSMDeviceAlloc(ur_context_handle_t, ur_device_handle_t, __UR_ALLOCATION);
ur_result_t urUSMSharedAlloc(ur_context_handle_t, ur_device_handle_t, __UR_ALLOCATION);
ur_result_t urUSMFree(ur_context_handle_t, void *);
ur_result_t urKernelCreate(ur_program_handle_t, const char *, ur_kernel_handle_t *),
    urKernelRetain(ur_kernel_handle_t), urKernelRelease(ur_kernel_handle_t);
__UR_ARGUMENT(Value, size_t size, const ur_kernel_arg_value_properties_t *, const void *);
__UR_ARGUMENT(Local, size_t size, const ur_kernel_arg_local_properties_t *);
__UR_ARGUMENT(Pointer, const ur_kernel_arg_pointer_properties_t *, const void *);
__UR_ARGUMENT(Sampler, const ur_kernel_arg_sampler_properties_t *, ur_sampler_handle_t);
__UR_ARGUMENT(MemObj, const ur_kernel_arg_mem_obj_properties_t *, ur_mem_handle_t);

ur_result_t urEnqueueEventsWait(ur_queue_handle_t, __UR_EVENTS);
ur_result_t urEnqueueEventsWaitWithBarrier(ur_queue_handle_t, __UR_EVENTS);
__UR_COMMAND(EventsWaitWithBarrierExt, const ur_exp_enqueue_ext_properties_t *);
__UR_COMMAND(TimestampRecordingExp, bool blocking);
__UR_COMMAND(KernelLaunch, __UR_RANGE, uint32_t, const ur_kernel_launch_property_t *);
__UR_TRANSFERS(Read, void);
__UR_TRANSFERS(Write, const void);
__UR_COMMAND(MemBufferCopy, ur_mem_handle_t src, ur_mem_handle_t dst, size_t srcOffset,
             size_t dstOffset, size_t size);
__UR_COMMAND(MemBufferCopyRect, ur_mem_handle_t src, ur_mem_handle_t dst,
             ur_rect_offset_t srcOrigin, ur_rect_offset_t dstOrigin, ur_rect_region_t region,
             size_t srcRowPitch, size_t srcSlicePitch, size_t dstRowPitch, size_t dstSlicePitch);
__UR_COMMAND(MemBufferFill, ur_mem_handle_t, const void *pattern, size_t patternSize, size_t offset,
             size_t size);
ur_result_t urEnqueueMemBufferMap(ur_queue_handle_t, ur_mem_handle_t, bool blocking, ur_map_flags_t,
                                  size_t offset, size_t size, __UR_EVENTS, void **);
__UR_COMMAND(MemUnmap, ur_mem_handle_t, void *);
__UR_COMMAND(MemImageCopy, ur_mem_handle_t src, ur_mem_handle_t dst, ur_rect_offset_t srcOrigin,
             ur_rect_offset_t dstOrigin, ur_rect_region_t region);
__UR_COMMAND(USMFill, void *, size_t patternSize, const void *pattern, size_t size);
__UR_COMMAND(USMMemcpy, bool blocking, void *dst, const void *src, size_t size);
__UR_COMMAND(USMFill2D, void *, size_t pitch, size_t patternSize, const void *pattern, size_t width,
             size_t height);
__UR_COMMAND(USMMemcpy2D, bool blocking, void *dst, size_t dstPitch, const void *src,
             size_t srcPitch, size_t width, size_t height);
__UR_COMMAND(USMPrefetch, const void *, size_t size, ur_usm_migration_flags_t);
ur_result_t urEnqueueUSMAdvise(ur_queue_handle_t, const void *, size_t size, ur_usm_advice_flags_t,
                               ur_event_handle_t *);
__UR_ENQUEUE_ALLOCATION(Host);
__UR_ENQUEUE_ALLOCATION(Device);
__UR_ENQUEUE_ALLOCATION(Shared);
__UR_COMMAND(USMFreeExp, ur_usm_pool_handle_t, void *);
__UR_COMMAND(DeviceGlobalVariableRead, ur_program_handle_t, const char *, bool blocking,
             size_t count, size_t offset, void *dst);
__UR_COMMAND(DeviceGlobalVariableWrite, ur_program_handle_t, const char *, bool blocking,
             size_t count, size_t offset, const void *src);
#ifdef __cplusplus
}
// Older releases take no properties.
__UR_COMMAND(KernelLaunch, __UR_RANGE);
#endif
