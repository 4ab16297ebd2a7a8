// The spare threads load what the last one loads, and store what it stores.
__global__ void root(float *out, const float *in, int n) { // provedIf: stores of one value do not race
  const int i = min(blockIdx.x * blockDim.x + threadIdx.x, n - 1);
  out[i] = 2 * in[i] + 1; // possible: overlapping-write
}
