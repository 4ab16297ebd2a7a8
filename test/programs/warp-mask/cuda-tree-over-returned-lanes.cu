// The lanes past the end have returned, and the tree adds what they would have held.
__global__ void sums(const float *in, float *out, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
#ifndef FIXED
  if (i >= count) return;
#endif
  float sum = i < count ? in[i] : 0;
  for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(0xffffffff, sum, step); // expect: warp-mask // says: which has returned
  if (i % 32 == 0) atomicAdd(out, sum);
}
void run(const float *in, float *out) { sums<<<8, 128>>>(in, out, 1000); }
