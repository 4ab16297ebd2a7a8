// The threads that have no element jump over the barrier, and meet the others at the next.
__global__ void guarded(int *out) {
#ifdef FIXED
  __syncthreads();
#endif
  if (threadIdx.x >= 40) goto done;
#ifndef FIXED
  __syncthreads(); // expect: divergent-barrier
#endif
  out[threadIdx.x] = 1;
done:
  __syncthreads();
}
void run(int *out) { guarded<<<1, 64>>>(out); }
