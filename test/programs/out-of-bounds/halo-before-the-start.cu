// With an unsigned index, the left neighbour of element 0 is not kept out by `>= 0`.
__global__ void slope(const float *in, float *out, unsigned n) {
  for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
#ifdef FIXED
    if (i > 0) out[i] = in[i] - in[i - 1];
#else
    if (i - 1 >= 0) out[i] = in[i] - in[i - 1]; // expect: out-of-bounds
#endif
  }
}

int main() {
  const unsigned n = 100000;
  float *in, *out;
  cudaMalloc(&in, n * sizeof(float));
  cudaMalloc(&out, n * sizeof(float));
  cudaMemset(in, 0, n * sizeof(float));
  slope<<<40, 256>>>(in, out, n);
}
