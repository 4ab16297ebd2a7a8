#include <ATen/cuda/Atomic.cuh>
#include <ATen/hip/HIPContext.h>
#include <hip/hip_runtime.h>
#include <torch/extension.h>

template <class T> __global__ void total(const T *in, T *sum) {
  gpuAtomicAdd(sum, in[threadIdx.x]);
}

void forward(torch::Tensor x, torch::Tensor sum) {
  const hipStream_t stream = c10::hip::getCurrentHIPStream();
  AT_DISPATCH_FLOATING_TYPES_AND_HALF(x.scalar_type(), "total", [&] {
    total<<<1, C10_WARP_SIZE, 0, stream>>>(x.data_ptr<scalar_t>(), sum.data_ptr<scalar_t>());
  });
  C10_HIP_KERNEL_LAUNCH_CHECK();
}
