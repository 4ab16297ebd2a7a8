// The last element never starts a pair, so only a copy in every round overruns.
__global__ void findPairs(int *flags, const float *values) {
  const unsigned k = threadIdx.x;
  flags[k] = k + 1 < blockDim.x && values[k] == values[k + 1];
}

int main() {
  const int n = 3;
  float *from, *to;
  int *flags;
  cudaMalloc(&from, n * sizeof(float));
  cudaMalloc(&to, n * sizeof(float));
  cudaMalloc(&flags, n * sizeof(int));
  cudaMemset(from, 0, n * sizeof(float));
  const cudaMemcpyKind kind = cudaMemcpyDeviceToDevice;
  int startsPair[n];
  findPairs<<<1, n>>>(flags, from);
  cudaMemcpy(startsPair, flags, sizeof startsPair, cudaMemcpyDeviceToHost);
  for (int k = 0; k < n; ++k) {
#ifdef FIXED
    if (!startsPair[k]) continue;
#endif
    cudaMemcpy(to + k, from + k, 8, kind); // expect: out-of-bounds // possible: out-of-bounds
  }
}
