// The slots are counted for sub-groups of 32, but the kernel requires 16.
#include <sycl/sycl.hpp>

#define LANES 16

template <int Width> void sums(sycl::queue &q, const float *in, float *out, size_t n) {
  q.parallel_for(sycl::nd_range<1>(n, 64),
                 [=](sycl::nd_item<1> it) [[sycl::reqd_sub_group_size(Width)]] {
                   const sycl::sub_group lanes = it.get_sub_group();
                   const size_t i = it.get_global_id(0);
                   const float sum = sycl::reduce_over_group(lanes, in[i], sycl::plus<float>());
#ifdef FIXED
                   if (lanes.leader()) out[i / LANES] = sum;
#else
                   if (lanes.leader()) out[i / 32] = sum; // expect: overlapping-write
#endif
                 });
}

void run(sycl::queue &q, const float *in, float *out) { sums<LANES>(q, in, out, 1024); }
