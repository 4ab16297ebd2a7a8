// A stream from PyTorch's pool does not wait for the current one.
#include <ATen/cuda/CUDAContext.h>
#include <ATen/cuda/CUDAEvent.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

__global__ void produce(float *data) { data[threadIdx.x] = 1; }
__global__ void consume(const float *data, float *out) { out[threadIdx.x] = data[threadIdx.x]; }

void run(torch::Tensor data, torch::Tensor out) {
  const auto side = at::cuda::getStreamFromPool();
  produce<<<1, 64, 0, at::cuda::getCurrentCUDAStream()>>>(data.data_ptr<float>());
#ifdef FIXED
  at::cuda::CUDAEvent produced;
  produced.record();
  produced.block(side);
#endif
  const at::cuda::CUDAStreamGuard guard(side);
  const cudaStream_t current = at::cuda::getCurrentCUDAStream();
  consume<<<1, 64, 0, current>>>(data.data_ptr<float>(), out.data_ptr<float>()); // expect: stream-race
}
