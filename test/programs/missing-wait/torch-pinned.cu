// The copy into a pinned tensor is still under way when the host reads it.
#include <ATen/cuda/CUDAContext.h>
#include <torch/extension.h>

__global__ void count(int *total) { atomicAdd(total, 1); }

int counted() {
  const auto integers = torch::TensorOptions().dtype(torch::kInt32);
  auto total = torch::zeros({1}, integers.device(torch::kCUDA));
  auto host = torch::empty({1}, integers.pinned_memory(true));
  const auto stream = at::cuda::getCurrentCUDAStream();
  count<<<1, 64, 0, stream>>>(total.data_ptr<int>());
  C10_CUDA_CHECK(cudaMemcpyAsync(host.data_ptr(), total.data_ptr(), total.nbytes(),
                                 cudaMemcpyDeviceToHost, stream));
#ifdef FIXED
  stream.synchronize();
#endif
  return *host.data_ptr<int>(); // expect: missing-wait
}
