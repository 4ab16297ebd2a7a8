// Each buffer is made over memory that holds nothing yet, while an earlier result is unread.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue queue;
  int first[256], second[256];
  sycl::buffer<int> ones(first, 256);
  queue.submit([&](sycl::handler &handler) {
    sycl::accessor out(ones, handler, sycl::write_only, sycl::no_init);
    handler.parallel_for(256, [=](sycl::id<1> i) { out[i] = 1; });
  });
  sycl::buffer<int> twos(second, 256);
  queue.submit([&](sycl::handler &handler) {
    sycl::accessor out(twos, handler, sycl::write_only, sycl::no_init);
    handler.parallel_for(256, [=](sycl::id<1> i) { out[i] = 2; });
  });
  return sycl::host_accessor(twos)[0];
}
