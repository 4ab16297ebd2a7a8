// Scratch that each block has for itself is safe. The same code on global scratch is not.
template <bool IsShared> __global__ void mirror(int *spare, int *out) {
  __shared__ int own[32];
#ifdef FIXED
  int *scratch = IsShared ? own : spare + 32 * blockIdx.x;
#else
  int *scratch = IsShared ? own : spare;
#endif
  scratch[threadIdx.x] = blockIdx.x; // expect: overlapping-write|read-write-race
  __syncthreads();
  out[32 * blockIdx.x + threadIdx.x] = scratch[31 - threadIdx.x]; // expect: overlapping-write|read-write-race
}
void run(int *spare, int *out) {
  mirror<true><<<2, 32>>>(spare, out);
  mirror<false><<<2, 32>>>(spare, out);
}
