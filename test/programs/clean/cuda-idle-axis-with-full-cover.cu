// The blocks along y repeat the same stores, but no axis is exchanged: x covers the whole array.
__global__ void copy(const float *in, float *out, int count) { // provedIf: stores of one value do not race
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) out[i] = in[i]; // possible: overlapping-write // says: if storing the same value is taken for a race
}
void run(const float *in, float *out) { copy<<<dim3(1, 6), 256>>>(in, out, 256); }
