// Each round makes new weights, but only the first were uploaded.
#include <cstdio>

__global__ void weigh(float *sums, const float *weights) { sums[threadIdx.x] += weights[threadIdx.x]; }

int main() {
  float weights[64] = {}, sums[64], *dWeights, *dSums;
  cudaMalloc(&dWeights, sizeof weights);
  cudaMalloc(&dSums, sizeof sums);
  cudaMemset(dSums, 0, sizeof sums);
  cudaMemcpy(dWeights, weights, sizeof weights, cudaMemcpyHostToDevice);
  for (int round = 1; round <= 3; ++round) {
    for (int i = 0; i < 64; ++i) weights[i] = round * i;
#ifdef FIXED
    cudaMemcpy(dWeights, weights, sizeof weights, cudaMemcpyHostToDevice);
#endif
    weigh<<<1, 64>>>(dSums, dWeights); // expect: missing-copy-back // says: the host writes it here
  }
  cudaMemcpy(sums, dSums, sizeof sums, cudaMemcpyDeviceToHost);
  std::printf("%f\n", sums[5]);
}
