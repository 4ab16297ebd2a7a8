// Neither the padding of a struct nor the input of a warm-up has to be set.
#include <stdio.h>

struct Sample {
  double weight;
  int kind;
};

__global__ void generate(Sample *samples) {
  samples[threadIdx.x].weight = 0.5;
  samples[threadIdx.x].kind = threadIdx.x;
}

__global__ void score(const Sample *samples, double *scores) {
  const Sample own = samples[threadIdx.x]; // expect: uninitialized-read // possible: uninitialized-read
  scores[threadIdx.x] = own.weight * own.kind;
}

int main() {
  Sample *samples;
  double host[64], *scores;
  cudaMalloc(&samples, 64 * sizeof(Sample));
  cudaMalloc(&scores, sizeof host);
  score<<<1, 64>>>(samples, scores);
#ifdef FIXED
  generate<<<1, 64>>>(samples);
#else
  generate<<<1, 32>>>(samples);
#endif
  score<<<1, 64>>>(samples, scores);
  cudaMemcpy(host, scores, sizeof host, cudaMemcpyDeviceToHost);
  printf("%f\n", host[63]);
}
