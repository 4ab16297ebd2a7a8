#include <hip/hip_runtime.h>
void send(int *pinned, int *device, hipStream_t stream, int value) {
  hipStreamSynchronize(stream); //+
  pinned[0] = value;
  (void)hipMemcpyAsync(device, pinned, sizeof(int), hipMemcpyHostToDevice, stream);
}
void sendAll(int *device) {
  hipStream_t stream;
  int *pinned;
  (void)hipStreamCreate(&stream);
  (void)hipHostMalloc(&pinned, sizeof(int));
  for (int i = 0; i < 4; ++i) send(pinned, device + i, stream, i);
}
