#include <hip/hip_runtime.h>

#if defined(WITH_SDK) == defined(__GPU_CALL)
#error the wrong declarations are in use
#endif

static_assert(sizeof(float4) == 16 && warpSize == 64);

template <class T> __global__ void scale(T *values, int *negatives, float by) {
  HIP_DYNAMIC_SHARED(float, lanes)
  const unsigned i = hipBlockIdx_x * hipBlockDim_x + hipThreadIdx_x;
  values[i] = values[i] * by + make_float4(1, 1, 1, 1);
  lanes[threadIdx.x] = __shfl_down(values[i].x, 1);
  __syncthreads();
  atomicAdd(negatives, __popcll(__ballot(lanes[0] < 0)));
}

hipError_t run(float4 *device, int *negatives) {
  float4 *host;
  hipStream_t stream;
  (void)hipHostMalloc(&host, 64 * sizeof(float4));
  (void)hipStreamCreate(&stream);
  hipLaunchKernelGGL(HIP_KERNEL_NAME(scale<float4>), 1, 64, 256, stream, device, negatives, 2);
  scale<<<1, 64, 256, stream>>>(device, negatives, 3);
  return hipMemcpyWithStream(host, device, 64 * sizeof(float4), hipMemcpyDeviceToHost, stream);
}

__global__ void publish(int *flag) {
  __hip_atomic_store(flag, 1, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_AGENT);
}

hipError_t await(hipStream_t stream, int *flag) {
#ifndef WITH_SDK
  static_assert(hipMemoryTypeHost == 1 && hipMemoryTypeManaged == 3 && hipMemoryTypeArray == 10);
  const hipLaunchConfig_t config{dim3(1), dim3(1), 0, stream};
  (void)hipLaunchKernelEx(&config, publish, flag);
#endif
  return hipStreamWaitValue32(stream, flag, 1, hipStreamWaitValueEq);
}
