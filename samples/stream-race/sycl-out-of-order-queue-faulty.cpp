// A default queue is out of order, so the kernel may run before the fill.
#include <sycl/sycl.hpp>

int main() {
  constexpr size_t count = 4096;
  sycl::queue queue;
  float *level = sycl::malloc_device<float>(count, queue);
  queue.fill(level, 1.0f, count);
  queue.parallel_for(sycl::range<1>(count), [=](sycl::id<1> i) { level[i] *= 0.5f; });
  queue.wait();
  sycl::free(level, queue);
}
