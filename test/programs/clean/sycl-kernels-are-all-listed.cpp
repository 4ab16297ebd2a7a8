// A kernel that was not analysed is still listed.
#include <sycl/sycl.hpp>

template <typename T> void unused(sycl::queue &q, T *out) {
  q.parallel_for(sycl::range<1>(8), [=](sycl::id<1> i) { out[i] = 0; }); // provedIf: 'T' is float
}

template <typename Kernel> void launch(sycl::queue &q, Kernel kernel) {
  q.parallel_for(sycl::nd_range<1>(128, 64), kernel).wait();
}

struct Elsewhere { // kernel: not-analysed
  void operator()(sycl::nd_item<1>) const;
};

void run(sycl::queue &q, int *out) {
  launch(q, [=](sycl::nd_item<1> it) { out[it.get_global_id(0)] = 1; }); // kernel: proved
  launch(q, [=](sycl::nd_item<1> it) [[sycl::reqd_sub_group_size(4 * 4)]] { // kernel: inconclusive
    out[it.get_global_id(0)] = it.get_sub_group().get_local_linear_id();
  });
  launch(q, Elsewhere());
}
