// The kernel depends on the fill's event.
#include <sycl/sycl.hpp>

int main() {
  constexpr size_t count = 4096;
  sycl::queue queue;
  float *level = sycl::malloc_device<float>(count, queue);
  const sycl::event filled = queue.fill(level, 1.0f, count);
  queue.parallel_for(sycl::range<1>(count), filled, [=](sycl::id<1> i) { level[i] *= 0.5f; });
  queue.wait();
  sycl::free(level, queue);
}
