#include <hip/hip_bfloat16.h>
#include <hip/hip_complex.h>
#include <hip/hip_ext.h>
#include <hip/hip_runtime.h>
#include <hip/hiprtc.h>
#include <hiprand/hiprand.h>
#include <hiprand/hiprand_kernel.h>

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
