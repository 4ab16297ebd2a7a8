// Each kernel is free of races only because of what is known about a caller's tensor.
#include <ATen/cuda/CUDAContext.h>
#include <ATen/cuda/DeviceUtils.cuh>
#include <ATen/cuda/detail/KernelUtils.h>
#include <torch/extension.h>

// Asking twice for a size gives one value.
__global__ void by_sizes(float *out, int width, int pitch) { // kernel: proved
  for (int x = threadIdx.x; x < width; x += blockDim.x) out[blockIdx.x * pitch + x] = x;
}
void sizes(torch::Tensor x) {
  by_sizes<<<x.size(0), 64>>>(x.data_ptr<float>(), x.size(1), x.sizes()[1]);
}

// A tensor does not overlap itself.
__global__ void by_strides(float *out, int width, int64_t row, int64_t column) { // kernel: proved
  for (int x = threadIdx.x; x < width; x += blockDim.x) out[blockIdx.x * row + x * column] = x;
}
void strides(torch::Tensor x) {
  by_strides<<<x.size(0), 64>>>(x.data_ptr<float>(), x.size(1), x.stride(0), x.stride(1));
}

__global__ void by_accessor(torch::PackedTensorAccessor64<float, 3> out) { // kernel: proved
  for (int x = threadIdx.x; x < out.size(2); x += blockDim.x) out[blockIdx.y][blockIdx.x][x] = x;
}
void accessor(torch::Tensor x) {
  by_accessor<<<dim3(x.size(1), x.size(0)), 64>>>(x.packed_accessor64<float, 3>());
}

// The number of elements is a multiple of a size that is asked for later.
__global__ void by_rows(float *out, int width) { // kernel: proved
  for (int x = threadIdx.x; x < width; x += blockDim.x) out[blockIdx.x * width + x] = x;
}
torch::Tensor rows(torch::Tensor x) {
  auto out = torch::empty_like(x);
  const int64_t count = x.numel();
  by_rows<<<count / x.size(-1), 64>>>(out.data_ptr<float>(), x.size(x.dim() - 1));
  return out;
}

// A check is a fact, and two tensors of a caller are two objects.
__global__ void by_check(const float *in, float *out, int width, int pitch) { // kernel: proved
  for (int x = threadIdx.x; x < width; x += blockDim.x) out[blockIdx.x * pitch + x] = in[x + 1];
}
void checked(torch::Tensor in, std::optional<torch::Tensor> out) {
  if (!out.has_value()) return;
  TORCH_CHECK(in.sizes() == out->sizes(), "the shapes differ");
  by_check<<<in.size(0), 64>>>(in.data_ptr<float>(), out->data_ptr<float>(), in.size(1),
                               out->size(1));
}

__global__ void by_loop(const at::Half *in, at::Half *out, int count) { // kernel: proved
  CUDA_KERNEL_LOOP(i, count) out[i] = in[i] > in[0] ? in[i] : -in[i];
}
__global__ void by_warp(const at::Half *in, at::Half *out) { // kernel: proved
  at::Half sum = in[threadIdx.x];
  for (int step = C10_WARP_SIZE / 2; step > 0; step /= 2) sum += WARP_SHFL_DOWN(sum, step);
  if (threadIdx.x == 0) *out = sum;
}
// What PyTorch computes is there when a later kernel or the host reads it.
float pipeline(torch::Tensor x) {
  auto staged = torch::empty_like(x);
  staged.copy_(x.abs());
  auto out = torch::empty_like(x);
  const auto stream = at::cuda::getCurrentCUDAStream();
  by_loop<<<at::cuda::detail::GET_BLOCKS(x.numel()), 1024, 0, stream>>>(
      staged.data_ptr<at::Half>(), out.data_ptr<at::Half>(), x.numel());
  auto sum = torch::empty({1}, x.options());
  by_warp<<<1, C10_WARP_SIZE>>>(x.data_ptr<at::Half>(), sum.data_ptr<at::Half>());
  return out.cpu().data_ptr<at::Half>()[0] + sum.item<float>();
}
