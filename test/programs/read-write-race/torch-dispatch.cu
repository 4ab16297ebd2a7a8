// Each type of the dispatch has its own instance. Only the one for Half stages its row.
#include <ATen/AccumulateType.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

template <typename scalar_t>
__global__ void mirror(const scalar_t *in, scalar_t *out) { // kernel: proved
  const int first = blockIdx.x * 128;
  if constexpr (std::is_same_v<scalar_t, at::Half>) {
    __shared__ at::acc_type<scalar_t, true> row[128];
    row[threadIdx.x] = in[first + threadIdx.x]; // expect: read-write-race
#ifdef FIXED
    __syncthreads();
#endif
    out[first + threadIdx.x] = row[127 - threadIdx.x]; // expect: read-write-race
  } else {
    out[first + threadIdx.x] = in[first + 127 - threadIdx.x];
  }
}

torch::Tensor mirror_rows(const torch::Tensor &in) {
  TORCH_CHECK(in.is_cuda() && in.is_contiguous(), "expected a contiguous tensor on ", in.device());
  TORCH_CHECK(in.dim() == 2 && in.size(1) == 128);
  const at::cuda::OptionalCUDAGuard guard(device_of(in));
  auto out = torch::empty_like(in);
  AT_DISPATCH_FLOATING_TYPES_AND2(at::kHalf, at::kBFloat16, in.scalar_type(), "mirror", [&] {
    mirror<<<in.size(0), 128, 0, at::cuda::getCurrentCUDAStream()>>>(in.const_data_ptr<scalar_t>(),
                                                                     out.data_ptr<scalar_t>());
    C10_CUDA_KERNEL_LAUNCH_CHECK();
  });
  return out;
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("mirror_rows", &mirror_rows, py::arg("in")); }
