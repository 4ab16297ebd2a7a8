// Constant memory is replaced while another stream's kernel may be reading it.
#include <stdio.h>

__constant__ float gain;
__global__ void amplify(float *out) { out[threadIdx.x] = gain * threadIdx.x; }

int main() {
  float *gains, *out;
  cudaMallocHost(&gains, 2 * sizeof(float));
  cudaMalloc(&out, 64 * sizeof(float));
  gains[0] = 1, gains[1] = 2;
  for (int s = 0; s < 2; ++s) {
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    cudaMemcpyToSymbolAsync(gain, gains + s, 4, 0, cudaMemcpyHostToDevice, stream); // expect: stream-race
    amplify<<<1, 32, 0, stream>>>(out + 32 * s);
#ifdef FIXED
    cudaStreamSynchronize(stream);
#endif
  }
  cudaDeviceSynchronize();
}
