// What is not understood is neither proved nor guessed at.
__global__ void assembly(float *a) { // kernel: inconclusive
  a[threadIdx.x] = 1;
  asm volatile("call.uni elsewhere;");
  a[threadIdx.x + 1] = 2; // possible: overlapping-write // says: if code that was not followed allows it
}
__global__ void jumps(float *a) { // kernel: inconclusive
  int i = 0;
  if (a[threadIdx.x] > 1) goto inside;
  for (; i < 4; ++i) {
    a[threadIdx.x] += 1;
  inside:
    a[threadIdx.x] /= 2;
  }
}
__device__ void elsewhere();
__global__ void foreign(float *a) { // kernel: inconclusive
  a[threadIdx.x] = 1;
  elsewhere();
  a[threadIdx.x + 1] = 2; // possible: overlapping-write // says: if code that was not followed allows it
}
template <template <class> class Box> __global__ void noStandInFits(Box<int> *a) {} // kernel: not-analysed
