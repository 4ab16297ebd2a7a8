// The host accessor waits only for the kernel of its own buffer, not for the one that writes the
// shared counts.
// Repaired: the host accessor is on the buffer of the kernel that also writes the shared counts.
#include <iostream>
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int *counts = sycl::malloc_shared<int>(48, q);
  sycl::buffer<float> left{sycl::range<1>{48}}, right{sycl::range<1>{48}};
  q.submit([&](sycl::handler &h) {
    sycl::accessor out{left, h, sycl::write_only, sycl::no_init};
    h.parallel_for(sycl::range<1>{48}, [=](sycl::id<1> i) { out[i] = 1.f; });
  });
  q.submit([&](sycl::handler &h) {
    sycl::accessor out{right, h, sycl::write_only, sycl::no_init};
    h.parallel_for(sycl::range<1>{48}, [=](sycl::id<1> i) { out[i] = 2.f; counts[i] = int(i[0]); });
  });
  {
#ifdef FIXED
    sycl::host_accessor view{right, sycl::read_only};
#else
    sycl::host_accessor view{left, sycl::read_only};
#endif
    std::cout << view[47] << ' ' << counts[47] << '\n'; // expect: missing-wait
  }
  q.wait();
  sycl::free(counts, q);
}
