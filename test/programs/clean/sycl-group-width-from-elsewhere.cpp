// The width of a row of work-items comes from another file, which knows that it is 16.
#include <sycl/sycl.hpp>

int lanesOfDevice();

void fill(sycl::queue &q, int *out) {
  const size_t lanes = std::min(lanesOfDevice(), 64);
  q.parallel_for(sycl::nd_range<2>({4, lanes}, {4, lanes}),
                 [=](sycl::nd_item<2> it) [[sycl::reqd_sub_group_size(16)]] { // provedIf: get_local_range(1) <= 16
                   out[it.get_local_id(0) * 16 + it.get_local_id(1)] = int(it.get_local_id(0)); // possible: overlapping-write
                 });
}
