// Only the end of a work-item scope is a barrier.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int *out = sycl::malloc_shared<int>(256, q);
  int *visits = sycl::malloc_shared<int>(4, q);
  for (int i = 0; i < 4; ++i) visits[i] = 0;
  q.submit([&](sycl::handler &h) {
     h.parallel_for_work_group(sycl::range<1>(4), sycl::range<1>(64), [=](sycl::group<1> g) {
       int tile[64];
       visits[g.get_group_id(0)] += 1;
       g.parallel_for_work_item([&](sycl::h_item<1> it) {
         tile[it.get_local_id(0)] = int(it.get_global_id(0)); // expect: read-write-race
#ifdef FIXED
       });
       g.parallel_for_work_item([&](sycl::h_item<1> it) {
#endif
         out[it.get_global_id(0)] = tile[63 - it.get_local_id(0)]; // expect: read-write-race
       });
     });
   }).wait();
  return out[0];
}
