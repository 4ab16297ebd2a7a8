#include <sycl/sycl.hpp>
void upload(sycl::queue *queue, float *device) {
  const float scale = 2;
  queue->memcpy(device, &scale, sizeof scale);
  queue->wait(); //+
}
