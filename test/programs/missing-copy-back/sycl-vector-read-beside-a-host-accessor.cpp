// A host accessor brings the vector up to date in practice. A wait on the queue does not.
#include <sycl/sycl.hpp>
#include <vector>

int main() {
  std::vector<int> values(64, 1);
  sycl::buffer buffer(values);
  sycl::queue queue;
  queue.submit([&](sycl::handler &handler) {
    sycl::accessor all(buffer, handler);
    handler.parallel_for(64, [=](sycl::id<1> i) { all[i] *= 2; });
  });
#ifdef FIXED
  sycl::host_accessor current(buffer);
#else
  queue.wait();
#endif
  return values[0]; // expect: missing-copy-back // possible: missing-copy-back
}
