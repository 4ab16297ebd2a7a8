// The Unified Runtime calls that SYCL does not make on a CPU device: 2D copies of USM, and images.
#include <stdbool.h>

#include <ur_api.h>

#include <stdio.h>
#include <stdlib.h>

int main(void) {
  setvbuf(stdout, NULL, _IONBF, 0);
  ur_adapter_handle_t adapters[8];
  uint32_t count = 0;
  ur_platform_handle_t platform = NULL;
  ur_device_handle_t device = NULL;
  urLoaderInit(0, NULL);
  urAdapterGet(0, NULL, &count);
  if (count > 8 || urAdapterGet(count, adapters, NULL) != UR_RESULT_SUCCESS) return 2;
  for (uint32_t index = 0; index < count && !device; ++index)
    if (urPlatformGet(adapters[index], 1, &platform, NULL) == UR_RESULT_SUCCESS && platform)
      urDeviceGet(platform, UR_DEVICE_TYPE_CPU, 1, &device, NULL);
  if (!device) return 2;
  ur_context_handle_t context = NULL;
  ur_queue_handle_t queue = NULL;
  urContextCreate(1, &device, NULL, &context);
  urQueueCreate(context, device, NULL, &queue);

  void *grid = NULL;
  int *tile = calloc(6, sizeof(int));
  urUSMDeviceAlloc(context, device, NULL, NULL, 240, &grid);
  printf("copy: %d\n", urEnqueueUSMMemcpy2D(queue, true, grid, 40, tile, 12, 12, 2, 0, NULL, NULL));
  printf("fill: %d\n", urEnqueueUSMFill2D(queue, grid, 40, 4, tile, 40, 7, 0, NULL, NULL));
  urUSMFree(context, grid);

  const ur_image_format_t format = {UR_IMAGE_CHANNEL_ORDER_RGBA,
                                    UR_IMAGE_CHANNEL_TYPE_UNSIGNED_INT8};
  const ur_image_desc_t shape = {UR_STRUCTURE_TYPE_IMAGE_DESC, NULL, UR_MEM_TYPE_IMAGE2D, 10, 6, 1};
  ur_mem_handle_t image = NULL;
  urMemImageCreate(context, UR_MEM_FLAG_READ_WRITE, &format, &shape, NULL, &image);
  printf("image: %d\n",
         urEnqueueMemImageWrite(queue, image, true, (ur_rect_offset_t){4, 1, 0},
                                (ur_rect_region_t){3, 2, 1}, 0, 0, tile, 0, NULL, NULL));
  urMemRelease(image);
  urQueueRelease(queue);
  urContextRelease(context);
  free(tile);
  return 0;
}
