#include <ur_api.h>

bool launch(ur_context_handle_t context, ur_device_handle_t device, ur_kernel_handle_t kernel,
            ur_mem_handle_t buffer) {
  const ur_queue_properties_t properties{UR_STRUCTURE_TYPE_QUEUE_PROPERTIES, nullptr,
                                         UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE};
  ur_queue_handle_t queue;
  urQueueCreate(context, device, &properties, &queue);
  urKernelSetArgMemObj(kernel, 0, nullptr, buffer);
  const size_t offset = 0, size = 64;
  ur_event_handle_t done;
  urEnqueueKernelLaunch(queue, kernel, 1, &offset, &size, nullptr, 0, nullptr, 0, nullptr, &done);
  ur_event_status_t status;
  urEventGetInfo(done, UR_EVENT_INFO_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
  return status == UR_EVENT_STATUS_COMPLETE;
}
