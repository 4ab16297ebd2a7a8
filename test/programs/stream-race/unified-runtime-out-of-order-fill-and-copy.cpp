// In an out-of-order Unified Runtime queue, the copy does not wait for the fill of its source.
// Repaired: the copy has the fill's event in its wait list.
#include <cstdint>
#include <ur_api.h>

void fillAndCopy(ur_context_handle_t ctx, ur_device_handle_t device) {
  const ur_queue_properties_t props{UR_STRUCTURE_TYPE_QUEUE_PROPERTIES, nullptr, UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE};
  ur_queue_handle_t queue;
  urQueueCreate(ctx, device, &props, &queue);
  void *src, *dst;
  urUSMDeviceAlloc(ctx, device, nullptr, nullptr, 4096, &src);
  urUSMDeviceAlloc(ctx, device, nullptr, nullptr, 4096, &dst);
  static const std::uint32_t pattern = 0xabad1dea;
  ur_event_handle_t filled;
  urEnqueueUSMFill(queue, src, sizeof pattern, &pattern, 4096, 0, nullptr, &filled);
#ifdef FIXED
  urEnqueueUSMMemcpy(queue, false, dst, src, 4096, 1, &filled, nullptr);
#else
  urEnqueueUSMMemcpy(queue, false, dst, src, 4096, 0, nullptr, nullptr); // expect: stream-race
#endif
  urQueueFinish(queue);
  urEventRelease(filled);
  urUSMFree(ctx, src);
  urUSMFree(ctx, dst);
  urQueueRelease(queue);
}
