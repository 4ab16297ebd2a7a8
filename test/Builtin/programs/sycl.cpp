#include <sycl/sycl.hpp>

#if defined(WITH_SDK) == defined(__SYCL_STATE)
#error the wrong declarations are in use
#endif

static_assert(sizeof(sycl::range<2>) == 2 * sizeof(size_t) && sizeof(sycl::float3) == 16);

int main() {
  sycl::queue queue{sycl::default_selector_v, sycl::property::queue::in_order{}};
  sycl::buffer<float, 2> grid{sycl::range{8, 16}};
  float *sum = sycl::malloc_shared<float>(1, queue);
  const sycl::event cleared = queue.memset(sum, 0, sizeof(float));

  queue.submit([&](sycl::handler &group) {
    sycl::accessor out{grid, group, sycl::write_only, sycl::no_init};
    group.parallel_for(grid.get_range(),
                       [=](auto item) { out[item] = sycl::sqrt(1.0f * item[0]); });
  });
  queue.submit([&](sycl::handler &group) {
    group.depends_on(cleared);
    auto in = grid.get_access<sycl::access_mode::read>(group);
    sycl::local_accessor<float> row{16, group};
    group.parallel_for<class Rows>(sycl::nd_range<2>{{8, 16}, {1, 16}}, [=](sycl::nd_item<2> item) {
      row[item.get_local_id(1)] = in[item.get_global_id(0)][item.get_global_id(1)];
      sycl::group_barrier(item.get_group());
      sycl::atomic_ref<float, sycl::memory_order::relaxed, sycl::memory_scope::device>{ *sum} +=
          sycl::reduce_over_group(item.get_sub_group(), row[0], sycl::plus<>());
    });
  });
  queue
      .parallel_for(sycl::range{4}, sycl::reduction(sum, sycl::maximum<>()),
                    [](sycl::id<1> i, auto &most) { most.combine(i[0]); })
      .wait();
  sycl::free(sum, queue);
  return sycl::host_accessor{grid, sycl::read_only}[0][0] != 0;
}
