// The grid is rounded up, and a tensor that the code made has a known size.
#include <ATen/ATen.h>
#include <ATen/ceil_div.h>

template <typename scalar_t>
__global__ void twice(const scalar_t *in, scalar_t *out, int64_t count) { // kernel: proved
  const int64_t i = blockIdx.x * blockDim.x + threadIdx.x;
#ifdef FIXED
  if (i >= count) return;
#endif
  out[i] = in[i] * 2; // expect: out-of-bounds // says: thread 128 of block 1 writes out[384], but out has 384 elements (3072 bytes)
}

at::Tensor doubled(const at::Tensor &in) {
  at::Tensor out = at::empty_like(in);
  AT_DISPATCH_FLOATING_TYPES(in.scalar_type(), "twice", [&] {
    twice<<<at::ceil_div<int64_t>(in.numel(), 256), 256>>>(in.data_ptr<scalar_t>(),
                                                           out.data_ptr<scalar_t>(), in.numel());
  });
  return out;
}
