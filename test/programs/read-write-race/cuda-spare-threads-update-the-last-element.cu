// The spare threads of the last block all add to the last element.
__global__ void add(float *y, const float *x, int n) {
#ifdef FIXED
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
#else
  const int i = min(blockIdx.x * blockDim.x + threadIdx.x, n - 1);
#endif
  y[i] = 2 * x[i] + y[i]; // expect: read-write-race
}
void run(float *y, const float *x, int n) { add<<<(n + 255) / 256, 256>>>(y, x, n); }
