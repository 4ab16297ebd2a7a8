// A host task runs later, like any other command.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  sycl::buffer<int> counts{sycl::range<1>(4)};
  int first = 0;
  q.submit([&](sycl::handler &h) { h.fill(sycl::accessor{counts, h, sycl::write_only}, 7); });
  q.submit([&](sycl::handler &h) {
    sycl::accessor in{counts, h, sycl::read_only_host_task};
    h.host_task([in, &first] { first = in[0]; });
  });
#ifdef FIXED
  q.wait();
#endif
  return first; // expect: missing-wait
}
