// PyTorch's extension API. What is asserted here holds for the real headers too.
#include <ATen/AccumulateType.h>
#include <ATen/Dispatch_v2.h>
#include <ATen/OpMathType.h>
#include <ATen/cuda/Atomic.cuh>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/util/irange.h>
#include <torch/extension.h>
#include <torch/library.h>

template <class T, int Number>
constexpr bool numbered = int(c10::CppTypeToScalarType<T>::value) == Number;
static_assert(numbered<uint8_t, 0> && numbered<int8_t, 1> && numbered<int16_t, 2> &&
              numbered<int, 3> && numbered<int64_t, 4> && numbered<at::Half, 5> &&
              numbered<float, 6> && numbered<double, 7> && numbered<c10::complex<at::Half>, 8> &&
              numbered<c10::complex<float>, 9> && numbered<c10::complex<double>, 10> &&
              numbered<bool, 11> && numbered<c10::qint32, 14> && numbered<at::BFloat16, 15> &&
              numbered<c10::Float8_e5m2, 23> && numbered<c10::Float8_e4m3fn, 24> &&
              numbered<c10::Float8_e4m3fnuz, 26> && numbered<uint16_t, 27> &&
              numbered<uint64_t, 29>);
static_assert(int(at::kCPU) == 0 && int(at::kCUDA) == 1 && int(at::kHIP) == 6 &&
              int(at::kXPU) == 12 && int(at::kMPS) == 13 && int(at::kMeta) == 14 &&
              int(at::kPrivateUse1) == 20 && int(at::MemoryFormat::ChannelsLast) == 2);
static_assert(sizeof(at::Tensor) == 8 && sizeof(at::Device) == 2 && sizeof(caffe2::TypeMeta) == 2 &&
              sizeof(at::TensorOptions) == 8 && sizeof(at::IntArrayRef) == 16 &&
              sizeof(at::cuda::CUDAStream) == 16 && alignof(c10::complex<float>) == 8);
static_assert(std::is_same_v<at::acc_type<at::Half, true>, float> &&
              std::is_same_v<at::acc_type<float, true>, float> &&
              std::is_same_v<at::acc_type<float, false>, double> &&
              std::is_same_v<at::acc_type<int, true>, int64_t> &&
              std::is_same_v<at::opmath_type<at::BFloat16>, float> &&
              std::is_same_v<decltype(at::Half() + 1), at::Half> &&
              std::is_same_v<decltype(at::Half() * 1.0f), float>);
static_assert(std::numeric_limits<at::Half>::lowest().x == 0xFBFF &&
              std::numeric_limits<at::BFloat16>::epsilon().x == 0x3C00 &&
              std::numeric_limits<c10::Float8_e4m3fn>::max().x == 0x7E);

template <class T> __global__ void total(const T *in, T *sum) {
  gpuAtomicAdd(sum, in[threadIdx.x]);
}

torch::Tensor forward(const torch::Tensor &x, const std::optional<torch::Tensor> &bias,
                      at::TensorList others, const at::Scalar &scale) {
  TORCH_CHECK(x.device().is_cuda() && x.dtype() == torch::kFloat16, "got ", x.sizes());
  TORCH_INTERNAL_ASSERT(x.sizes() == at::IntArrayRef({x.size(0), 64}));
  const c10::cuda::CUDAGuard guard(x.device());
  auto sum = torch::zeros({1}, x.options().dtype(x.scalar_type()));
  for (const auto i : c10::irange(others.size())) sum.add_(others[i].sum(), scale);
  const int threads = at::cuda::getCurrentDeviceProperties()->warpSize;
  AT_DISPATCH_V2(x.scalar_type(), "total", AT_WRAP([&] {
                   total<<<1, threads>>>(x.const_data_ptr<scalar_t>(),
                                         sum.mutable_data_ptr<scalar_t>());
                 }),
                 AT_EXPAND(AT_FLOATING_TYPES), at::kHalf, at::kBFloat16);
  AT_DISPATCH_SWITCH(x.scalar_type(), "size", AT_DISPATCH_CASE(at::kBool, [&] {
                       return sizeof(scalar_t);
                     }) AT_DISPATCH_CASE_ALL_TYPES([&] { return sizeof(scalar_t); }));
  auto flat = at::cat({x.t().contiguous().view({-1}), x.permute({1, 0}).flatten()}, 0);
  return bias ? flat.to(at::kFloat) * 2 + *bias : std::get<0>(flat.max(0)).unsqueeze(0);
}

TORCH_LIBRARY(example, m) { m.def("forward(Tensor x, Tensor? b, Tensor[] o, Scalar s) -> Tensor"); }
TORCH_LIBRARY_IMPL(example, CUDA, m) { m.impl("forward", &forward); }
