// A view shares the elements of its tensor, and a clone does not.
#include <torch/extension.h>

__global__ void fill_both(float *first, float *second) { // kernel: proved
  first[threadIdx.x] = 1;                                // expect: overlapping-write
  second[63 - threadIdx.x] = 2;                          // expect: overlapping-write
}

void fill(torch::Tensor x) {
#ifdef FIXED
  torch::Tensor y = x.clone().view({-1});
#else
  torch::Tensor y = x.view({-1});
#endif
  fill_both<<<1, 64>>>(x.data_ptr<float>(), y.data_ptr<float>());
}
