#include <ATen/ATen.h>
#include <ATen/xpu/XPUContext.h>
#include <sycl/sycl.hpp>

void clear(at::Tensor x) {
  sycl::queue &queue = at::xpu::getCurrentXPUStream().queue();
  AT_DISPATCH_ALL_TYPES_AND2(at::kHalf, at::kBFloat16, x.scalar_type(), "clear", [&] {
    scalar_t *data = x.data_ptr<scalar_t>();
    queue.parallel_for(sycl::range<1>(x.numel()), [=](sycl::id<1> i) { data[i[0]] = 0; });
  });
}
