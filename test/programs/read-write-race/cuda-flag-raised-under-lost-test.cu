// The count of steps is not followed, but whichever thread raises the flag, the others read it.
__global__ void settle(int *values, int *anyLong) { // provedIf: stores of one value do not race
  __shared__ int isLong;
  if (threadIdx.x == 0) isLong = 0;
  __syncthreads();
  int steps = 0;
  for (int i = 0; i < 1000; ++i) steps += values[i * 128 + threadIdx.x] > steps;
  if (steps > 100) isLong = 1; // expect: read-write-race // possible: overlapping-write
#ifdef FIXED
  __syncthreads();
#endif
  anyLong[threadIdx.x] = isLong;
}

void run(int *values, int *anyLong) { settle<<<1, 128>>>(values, anyLong); }
