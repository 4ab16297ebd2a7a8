#include <sycl/sycl.hpp>
void flip(sycl::queue &queue, int *data) {
  queue.submit([&](sycl::handler &handler) {
    sycl::local_accessor<int, 1> tile(64, handler);
    handler.parallel_for(sycl::nd_range<1>(256, 64), [=](sycl::nd_item<1> item) {
      tile[item.get_local_id(0)] = data[item.get_global_id(0)];
      sycl::group_barrier(item.get_group()); //+
      data[item.get_global_id(0)] = tile[63 - item.get_local_id(0)];
    });
  });
}
