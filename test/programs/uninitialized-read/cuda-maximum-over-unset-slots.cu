// Each warp leaves its best score, but the search runs over the slots of the largest block.
#include <cstdio>

__global__ void best(const float *scores) {
  __shared__ float slots[32];
  if (threadIdx.x % 32 == 0) slots[threadIdx.x / 32] = scores[threadIdx.x];
  __syncthreads();
#ifdef FIXED
  const int count = blockDim.x / 32;
#else
  const int count = 32;
#endif
  float most = 0;
  for (int slot = 0; slot < count; ++slot)
    if (slots[slot] > most) most = slots[slot]; // expect: uninitialized-read // says: reads slots[4]
  printf("%f\n", most);
}
void run(const float *scores) { best<<<1, 128>>>(scores); }
