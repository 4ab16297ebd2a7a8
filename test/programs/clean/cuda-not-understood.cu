// What is not understood is neither proved nor guessed at.
__global__ void assembly(float *a) { // kernel: inconclusive
  a[threadIdx.x] = 1;
  asm volatile("bar.sync 0;");
  a[threadIdx.x + 1] = 2;
}
__global__ void jumps(float *a) { // kernel: inconclusive
again:
  a[threadIdx.x] /= 2;
  if (a[threadIdx.x] > 1) goto again;
}
__device__ void elsewhere();
__global__ void foreign(float *a) { // kernel: inconclusive
  a[threadIdx.x] = 1;
  elsewhere();
  a[threadIdx.x + 1] = 2;
}
template <class T> __global__ void never_instantiated(T *a) { a[0] = threadIdx.x; } // kernel: not-analysed
