// A specialization constant is the same for all work-items, so a barrier may depend on it.
#include <sycl/sycl.hpp>

constexpr sycl::specialization_id<int> Rounds(4);

void smooth(sycl::queue &queue, float *data, int rounds) {
  queue.submit([&](sycl::handler &handler) {
    handler.set_specialization_constant<Rounds>(rounds);
    handler.parallel_for(sycl::nd_range<1>(64, 64), [=](sycl::nd_item<1> item, sycl::kernel_handler constants) {
      const int id = item.get_local_id(0);
      for (int round = 0; round < constants.get_specialization_constant<Rounds>(); ++round) {
        data[id] *= 0.5f;
        sycl::group_barrier(item.get_group());
      }
    });
  });
  queue.wait();
}
