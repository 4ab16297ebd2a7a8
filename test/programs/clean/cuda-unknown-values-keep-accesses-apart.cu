// Correct: each kernel would race if its unknown values were zeros or powers of two.

// New entries are appended after those that the threads read.
__global__ void append(const int *in, int *out) { // kernel: inconclusive
  __shared__ int list[128], length;
  list[threadIdx.x] = in[threadIdx.x];
  if (threadIdx.x == 0) length = 64;
  __syncthreads();
  const int value = list[63 - threadIdx.x];
  if (value > 0) list[atomicAdd(&length, 1)] = value; // possible: read-write-race // says: unless the indices in the data keep them apart
  __syncthreads();
  out[threadIdx.x] = list[64 + threadIdx.x];
}

// The multiplier is odd, so the slots are a permutation.
__global__ void scatter(const int *multipliers, int *out) { // kernel: inconclusive
  __shared__ int slots[64];
  slots[threadIdx.x * multipliers[blockIdx.x] % 64] = threadIdx.x; // possible: overlapping-write
  __syncthreads();
  out[threadIdx.x] = slots[threadIdx.x];
}

// A thread that raises the flag is in a warp that has voted for the barrier.
__global__ void flagLong(const int *values, int *out) { // kernel: inconclusive
  __shared__ int isLong;
  if (threadIdx.x == 0) isLong = 0;
  __syncthreads();
  int steps = 0;
  for (int i = 0; i < 1000; ++i) steps += values[i * 32 + threadIdx.x] > steps;
  const bool anyLong = __any_sync(~0U, steps > 100);
  if (steps > 100) isLong = 1; // possible: overlapping-write // says: if storing the same value is taken for a race
  if (anyLong) __syncwarp();
  out[threadIdx.x] = isLong; // possible: read-write-race
}

void runAppend(const int *in, int *out) { append<<<1, 64>>>(in, out); }
void runScatter(const int *in, int *out) { scatter<<<1, 64>>>(in, out); }
void runFlagLong(const int *in, int *out) { flagLong<<<1, 32>>>(in, out); }
