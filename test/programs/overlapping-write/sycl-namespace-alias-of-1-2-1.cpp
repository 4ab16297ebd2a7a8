// A program for SYCL 1.2.1 names the namespace as SYCL 2020 does, which is no error here.
#include <CL/sycl.hpp>
namespace sycl = cl::sycl;

#ifdef FIXED
const int Share = 1;
#else
const int Share = 2;
#endif

int main() {
  sycl::queue queue;
  int *out = sycl::malloc_shared<int>(64, queue);
  queue.parallel_for(sycl::range<1>(64), [=](sycl::id<1> id) {
    out[id[0] / Share] = id[0]; // expect: overlapping-write
  });
  queue.wait();
}
