// Each thread works out its twelve offsets once. The blocks' shares overlap.
__global__ void spread(int *out) {
  int offsets[12];
  for (int i = 0; i < 12; ++i) offsets[i] = i * blockDim.x;
#ifdef FIXED
  const int first = 12 * blockIdx.x * blockDim.x + threadIdx.x;
#else
  const int first = blockIdx.x * blockDim.x + threadIdx.x;
#endif
  for (int i = 0; i < 12; ++i) out[first + offsets[i]] = i; // expect: overlapping-write
}
void run(int *out) { spread<<<4, 64>>>(out); }
