// The host caps the grid, so the loop is meant to come round. It then adds the row's start again.
__global__ void number(int *out, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
#ifdef FIXED
    out[blockIdx.y * n + i] = i;
#else
    out += blockIdx.y * n + i;
    *out = i; // expect: overlapping-write // says: the grid is at its cap
#endif
  }
}
void run(int *out, int rows, int n) {
  number<<<dim3(min((n + 127) / 128, 1000), rows), 128>>>(out, n);
}
