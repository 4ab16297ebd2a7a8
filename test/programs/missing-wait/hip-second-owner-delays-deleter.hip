// The deleter that drains the stream has not run, because the profiler still shares ownership.
// Repaired: the profiler only observes the stream, so reset runs the deleter that drains it.
#include <hip/hip_runtime.h>
#include <iostream>
#include <memory>
#include <type_traits>
using Stream = std::remove_pointer_t<hipStream_t>;
static std::shared_ptr<Stream> make_stream() {
  hipStream_t raw;
  hipStreamCreate(&raw);
  return std::shared_ptr<Stream>(raw, [](hipStream_t s) {
    hipStreamSynchronize(s);
    hipStreamDestroy(s);
  });
}
struct Profiler {
#ifdef FIXED
  std::weak_ptr<Stream> watched;
#else
  std::shared_ptr<Stream> watched;
#endif
};
__global__ void odd_numbers(int *v) { v[threadIdx.x] = 2 * threadIdx.x + 1; }

int main() {
  int *dev, *pinned;
  hipMalloc(&dev, 256 * sizeof(int));
  hipHostMalloc(&pinned, 256 * sizeof(int));
  auto stream = make_stream();
  Profiler profiler{stream};
  odd_numbers<<<1, 256, 0, stream.get()>>>(dev);
  hipMemcpyAsync(pinned, dev, 256 * sizeof(int), hipMemcpyDeviceToHost, stream.get());
  stream.reset();
  std::cout << pinned[255] << '\n'; // expect: missing-wait
  profiler.watched.reset();
  hipFree(dev);
  hipHostFree(pinned);
}
