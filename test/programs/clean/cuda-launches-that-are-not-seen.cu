// Each kernel is right at the launch that is followed, and may be launched otherwise too.
void prepare();
__global__ void inHandler(int *out) { out[threadIdx.x % 32] = threadIdx.x; } // possible: overlapping-write // kernel: inconclusive
__global__ void afterJump(int *out) { out[threadIdx.x % 32] = threadIdx.x; } // possible: overlapping-write // kernel: inconclusive
__global__ void seenWhole(int *out) { out[threadIdx.x % 32] = threadIdx.x; }

void recover(int *out) {
  seenWhole<<<1, 32>>>(out);
  inHandler<<<1, 32>>>(out);
  try {
    prepare();
  } catch (...) {
    inHandler<<<1, 16>>>(out);
  }
}
void retry(int *out) {
  int threads = 32;
  afterJump<<<1, threads>>>(out);
  goto inside;
  while (threads > 4) {
    afterJump<<<1, threads>>>(out);
  inside:
    threads /= 2;
  }
}
