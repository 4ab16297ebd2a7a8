// The last row of a tensor starts one row before its end.
#include <torch/extension.h>

__global__ void fill(int *row) { row[threadIdx.x] = 1; } // expect: out-of-bounds

torch::Tensor table() {
  auto all = torch::zeros({4, 32}, torch::dtype(torch::kInt32).device(torch::kCUDA));
#ifdef FIXED
  fill<<<1, 64>>>(all.slice(0, 2).data_ptr<int>());
#else
  fill<<<1, 64>>>(all[3].data_ptr<int>());
#endif
  return all;
}
