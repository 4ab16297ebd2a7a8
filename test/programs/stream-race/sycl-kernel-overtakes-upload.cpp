// A default queue is out of order, and pointers give it no dependences.
#include <sycl/sycl.hpp>
#include <vector>

int main() {
  sycl::queue q;
  const std::vector<float> host(512, 1.0f);
  float *data = sycl::malloc_device<float>(host.size(), q);
  const sycl::event uploaded = q.copy(host.data(), data, host.size()); // expect: stream-race
  q.submit([&](sycl::handler &h) {
#ifdef FIXED
    h.depends_on(uploaded);
#endif
    h.parallel_for(sycl::range<1>(512), [=](sycl::id<1> i) { data[i] *= 2; }); // expect: stream-race
  });
  q.wait();
  sycl::free(data, q);
}
