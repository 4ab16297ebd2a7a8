// A slot is compared only if the mask says that it was set.
__global__ void best(const float *scores, const bool *isSet, float *out) {
  __shared__ float slots[32];
  if (threadIdx.x % 32 == 0) slots[threadIdx.x / 32] = scores[threadIdx.x];
  __syncthreads();
  float most = 0;
  for (int slot = 0; slot < 32; ++slot) {
    const float score = slots[slot];
    if (isSet[slot] && score > most) most = score;
  }
  out[threadIdx.x] = most;
}
void run(const float *scores, const bool *isSet, float *out) { best<<<1, 128>>>(scores, isSet, out); }
