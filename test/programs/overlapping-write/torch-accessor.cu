// All threads of a block add to their row's one element.
#include <ATen/cuda/Atomic.cuh>
#include <torch/extension.h>

template <typename scalar_t, int Rank>
using View = torch::PackedTensorAccessor32<scalar_t, Rank, torch::RestrictPtrTraits>;

template <typename scalar_t>
__global__ void sum_rows(View<scalar_t, 2> in, View<scalar_t, 1> sums) { // kernel: proved
  for (int column = threadIdx.x; column < in.size(1); column += blockDim.x)
#ifdef FIXED
    gpuAtomicAdd(&sums[blockIdx.x], in[blockIdx.x][column]);
#else
    sums[blockIdx.x] += in[blockIdx.x][column]; // expect: overlapping-write|read-write-race
#endif
}

torch::Tensor row_sums(torch::Tensor in) {
  auto sums = torch::zeros({in.size(0)}, in.options());
  AT_DISPATCH_FLOATING_TYPES_AND_HALF(in.scalar_type(), "sum_rows", ([&] {
    sum_rows<scalar_t><<<in.size(0), 64>>>(
        in.packed_accessor32<scalar_t, 2, torch::RestrictPtrTraits>(),
        sums.packed_accessor32<scalar_t, 1, torch::RestrictPtrTraits>());
  }));
  return sums;
}
