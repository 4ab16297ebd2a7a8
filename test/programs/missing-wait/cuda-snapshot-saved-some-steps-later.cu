// A frame is fetched every hundred steps and printed five steps on, which are not in it.
#include <cstdio>
#include <cuda_runtime.h>

__global__ void draw(float *field, int step) { field[threadIdx.x] = step; }

int main() {
  float *frame, *field;
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaMallocHost(&frame, 64 * sizeof(float));
  cudaMalloc(&field, 64 * sizeof(float));
  for (int step = 1; step <= 1050; ++step) {
    draw<<<1, 64, 0, stream>>>(field, step);
    if (step % 100 == 0)
      cudaMemcpyAsync(frame, field, 64 * sizeof(float), cudaMemcpyDeviceToHost, stream);
    if (step % 100 == 5 && step > 100) {
#ifdef FIXED
      cudaStreamSynchronize(stream);
#endif
      printf("%f\n", frame[0]); // expect: missing-wait // possible: missing-copy-back
    }
  }
  cudaStreamSynchronize(stream);
}
