// The local accessor has no room for the halo.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue queue;
  sycl::buffer<int, 1> out{sycl::range<1>{256}};
  queue.submit([&](sycl::handler &group) {
    sycl::accessor result{out, group, sycl::write_only, sycl::no_init};
#ifdef FIXED
    sycl::local_accessor<int, 1> tile{sycl::range<1>{65}, group};
#else
    sycl::local_accessor<int, 1> tile{sycl::range<1>{64}, group};
#endif
    group.parallel_for(sycl::nd_range<1>{256, 64}, [=](sycl::nd_item<1> item) {
      const size_t local = item.get_local_id(0);
      tile[local + 1] = 1; // expect: out-of-bounds
      sycl::group_barrier(item.get_group());
      result[item.get_global_id()] = tile[local + 1];
    });
  });
}
