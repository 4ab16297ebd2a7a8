#include <cuda_fp4.h>
#include <cuda_fp8.h>
#include <tvm/ffi/container/tensor.h>
#include <tvm/ffi/dtype.h>
#include <tvm/ffi/extra/c_env_api.h>
#include <tvm/ffi/function.h>

static_assert(kDLCUDA == 2 && kDLROCM == 10 && kDLBfloat == 4 && kDLFloat8_e4m3fn == 10 &&
              kDLFloat8_e5m2 == 12 && kDLFloat4_e2m1fn == 17 && sizeof(DLTensor) == 48);
static_assert(sizeof(__nv_fp8x4_e4m3) == 4 && alignof(__nv_fp8x2_e5m2) == 2 &&
              sizeof(__nv_fp4x2_e2m1) == 1 && sizeof(__nv_fp4x4_e2m1) == 2);

__global__ void narrow(const float *in, __nv_fp8_e4m3 *out) {
  out[threadIdx.x] = __nv_fp8_e4m3(in[threadIdx.x] + float(out[threadIdx.x]));
}

void run(tvm::ffi::TensorView in, tvm::ffi::TensorView out) {
  TVM_FFI_ICHECK_EQ(in.dtype(), (DLDataType{kDLFloat, 32, 1})) << "expected floats";
  const auto stream = cudaStream_t(TVMFFIEnvGetStream(kDLCUDA, in.device().device_id));
  narrow<<<1, in.size(0), 0, stream>>>(static_cast<float *>(in.data_ptr()),
                                       static_cast<__nv_fp8_e4m3 *>(out.data_ptr()));
}
TVM_FFI_DLL_EXPORT_TYPED_FUNC(run, run);
