// A kernel fetches from a texture while another stream is still filling the linear memory under it.
// Repaired: the table is filled in the same stream, before the kernel that fetches from its
// texture.
#include <cuda_runtime.h>
__global__ void buildGamma(float *lut) { lut[threadIdx.x] = sqrtf(threadIdx.x / 255.0f); }
__global__ void applyGamma(cudaTextureObject_t lut, float *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = tex1Dfetch<float>(lut, i & 255);
}
static cudaTextureObject_t viewOf(float *p, size_t n) {
  cudaResourceDesc res = {};
  res.resType = cudaResourceTypeLinear;
  res.res.linear.devPtr = p;
  res.res.linear.desc = cudaCreateChannelDesc<float>();
  res.res.linear.sizeInBytes = n * sizeof(float);
  cudaTextureDesc how = {};
  cudaTextureObject_t tex = 0;
  cudaCreateTextureObject(&tex, &res, &how, nullptr);
  return tex;
}

int main() {
  float *lut, *out;
  cudaMalloc(&lut, 256 * sizeof(float));
  cudaMalloc(&out, 2048 * sizeof(float));
  cudaTextureObject_t tex = viewOf(lut, 256);
  cudaStream_t setup, render;
  cudaStreamCreate(&setup);
  cudaStreamCreate(&render);
#ifdef FIXED
  buildGamma<<<1, 256, 0, render>>>(lut);
#else
  buildGamma<<<1, 256, 0, setup>>>(lut);
#endif
  applyGamma<<<8, 256, 0, render>>>(tex, out); // expect: stream-race
  cudaDeviceSynchronize();
  cudaDestroyTextureObject(tex);
  cudaFree(lut);
  cudaFree(out);
}
