#include <hip/hip_bfloat16.h>
#include <hip/hip_complex.h>
#include <hip/hip_ext.h>
#include <hip/hip_runtime.h>
#include <hip/hiprtc.h>
#include <hipblas/hipblas.h>
#include <hipfft/hipfft.h>
#include <hiprand/hiprand.h>
#include <hiprand/hiprand_kernel.h>
#include <rccl/rccl.h>
#include <rocblas/rocblas.h>

static_assert(sizeof(hiprandState) == 48 && sizeof(hiprandStateXORWOW) == 48 &&
              sizeof(hiprandStateMRG32k3a) == 48 && sizeof(hiprandStatePhilox4_32_10) == 64);

__global__ void draw(hiprandState *states, hip_bfloat16 *out) {
  hiprand_init(1, threadIdx.x, 0, &states[threadIdx.x]);
  const hipComplex point = make_hipComplex(hiprand_uniform(&states[threadIdx.x]), 1);
  out[threadIdx.x] = hip_bfloat16(hipCabsf(point));
}

void run(hiprandState *states, hip_bfloat16 *out, hipEvent_t done) {
  hipExtLaunchKernelGGL(draw, dim3(1), dim3(64), 0, 0, nullptr, done, 0, states, out);
  hiprtcProgram program;
  hiprtcCreateProgram(&program, "", "empty.hip", 0, nullptr, nullptr);
  size_t size;
  if (hiprtcCompileProgram(program, 0, nullptr) == HIPRTC_SUCCESS)
    hiprtcGetCodeSize(program, &size);
}

void combine(hipblasHandle_t blas, rocblas_handle roc, ncclComm_t ranks, hipStream_t stream,
             float *a, float *c, hipfftComplex *spectrum) {
  const float one = 1;
  hipblasSetStream(blas, stream);
  hipblasSgemm(blas, HIPBLAS_OP_N, HIPBLAS_OP_T, 8, 8, 8, &one, a, 8, a, 8, &one, c, 8);
  hipblasGemmEx(blas, HIPBLAS_OP_N, HIPBLAS_OP_N, 8, 8, 8, &one, a, HIP_R_32F, 8, a, HIP_R_32F, 8,
                &one, c, HIP_R_32F, 8, HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT);
  rocblas_sgemv(roc, rocblas_operation_none, 8, 8, &one, a, 8, a, 1, &one, c, 1);
  ncclAllReduce(c, c, 64, ncclFloat, ncclSum, ranks, stream);
  hipfftHandle plan;
  hipfftPlan1d(&plan, 64, HIPFFT_R2C, 1);
  hipfftExecR2C(plan, c, spectrum);
}
