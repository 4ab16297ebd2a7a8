// Unified Runtime's allocations, copies and waits.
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
typedef struct ur_usm_desc_t ur_usm_desc_t;
typedef struct ur_queue_properties_t ur_queue_properties_t;
typedef uint32_t ur_mem_flags_t;

typedef enum ur_result_t {
  UR_RESULT_SUCCESS,
  UR_RESULT_ERROR_INVALID_VALUE = 4,
  UR_RESULT_ERROR_INVALID_SIZE = 49,
  UR_RESULT_ERROR_UNKNOWN = 0x7ffffffe
} ur_result_t;
typedef enum ur_structure_type_t { UR_STRUCTURE_TYPE_BUFFER_PROPERTIES = 2 } ur_structure_type_t;
typedef enum ur_mem_flag_t {
  UR_MEM_FLAG_READ_WRITE = 1,
  UR_MEM_FLAG_WRITE_ONLY = 2,
  UR_MEM_FLAG_READ_ONLY = 4,
  UR_MEM_FLAG_USE_HOST_POINTER = 8,
  UR_MEM_FLAG_ALLOC_HOST_POINTER = 16,
  UR_MEM_FLAG_ALLOC_COPY_HOST_POINTER = 32
} ur_mem_flag_t;

typedef struct ur_rect_offset_t {
  uint64_t x, y, z;
} ur_rect_offset_t;
typedef struct ur_rect_region_t {
  uint64_t width, height, depth;
} ur_rect_region_t;
typedef struct ur_buffer_properties_t {
  ur_structure_type_t stype;
  void *pNext, *pHost;
} ur_buffer_properties_t;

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

#ifdef __cplusplus
extern "C" {
#endif
ur_result_t urQueueCreate(ur_context_handle_t, ur_device_handle_t, const ur_queue_properties_t *,
                          ur_queue_handle_t *);
ur_result_t urQueueFinish(ur_queue_handle_t), urQueueFlush(ur_queue_handle_t),
    urQueueRelease(ur_queue_handle_t);
ur_result_t urEventWait(uint32_t, const ur_event_handle_t *), urEventRelease(ur_event_handle_t);
ur_result_t urMemBufferCreate(ur_context_handle_t, ur_mem_flags_t, size_t size,
                              const ur_buffer_properties_t *, ur_mem_handle_t *);
ur_result_t urMemRetain(ur_mem_handle_t), urMemRelease(ur_mem_handle_t);
ur_result_t urUSMHostAlloc(ur_context_handle_t, __UR_ALLOCATION);
ur_result_t urUSMDeviceAlloc(ur_context_handle_t, ur_device_handle_t, __UR_ALLOCATION);
ur_result_t urUSMSharedAlloc(ur_context_handle_t, ur_device_handle_t, __UR_ALLOCATION);
ur_result_t urUSMFree(ur_context_handle_t, void *);

ur_result_t urEnqueueEventsWait(ur_queue_handle_t, __UR_EVENTS);
ur_result_t urEnqueueEventsWaitWithBarrier(ur_queue_handle_t, __UR_EVENTS);
__UR_TRANSFERS(Read, void);
__UR_TRANSFERS(Write, const void);
__UR_COMMAND(MemBufferCopy, ur_mem_handle_t src, ur_mem_handle_t dst, size_t srcOffset,
             size_t dstOffset, size_t size);
__UR_COMMAND(MemBufferCopyRect, ur_mem_handle_t src, ur_mem_handle_t dst,
             ur_rect_offset_t srcOrigin, ur_rect_offset_t dstOrigin, ur_rect_region_t region,
             size_t srcRowPitch, size_t srcSlicePitch, size_t dstRowPitch, size_t dstSlicePitch);
__UR_COMMAND(MemBufferFill, ur_mem_handle_t, const void *pattern, size_t patternSize, size_t offset,
             size_t size);
__UR_COMMAND(MemImageCopy, ur_mem_handle_t src, ur_mem_handle_t dst, ur_rect_offset_t srcOrigin,
             ur_rect_offset_t dstOrigin, ur_rect_region_t region);
__UR_COMMAND(USMFill, void *, size_t patternSize, const void *pattern, size_t size);
__UR_COMMAND(USMMemcpy, bool blocking, void *dst, const void *src, size_t size);
__UR_COMMAND(USMFill2D, void *, size_t pitch, size_t patternSize, const void *pattern, size_t width,
             size_t height);
__UR_COMMAND(USMMemcpy2D, bool blocking, void *dst, size_t dstPitch, const void *src,
             size_t srcPitch, size_t width, size_t height);
#ifdef __cplusplus
}
#endif
