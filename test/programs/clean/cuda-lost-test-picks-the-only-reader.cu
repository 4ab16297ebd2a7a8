// Correct: the test that is not followed picks the one thread that also reads the result.
__global__ void lead(int *out, int rounds) { // kernel: inconclusive
  __shared__ int result;
  unsigned rank = threadIdx.x;
  for (int round = 0; round < rounds; ++round) rank = (rank * 5 + out[128 + round] * 128) % 128;
  if (rank == 0) result = rounds; // possible: overlapping-write // says: if storing the same value is taken for a race
  if (threadIdx.x == 0) out[0] = result; // possible: read-write-race // says: if values that were not followed allow it
}

// Correct: the second half starts after the first, whose length lies in shared memory.
__global__ void append(const int *lengths, float *out) { // kernel: inconclusive
  __shared__ float list[256];
  __shared__ int length;
  if (threadIdx.x == 0) length = lengths[threadIdx.x + 1];
  list[threadIdx.x] = 0;
  __syncthreads();
  list[length + threadIdx.x] = 1;
  out[threadIdx.x] = list[threadIdx.x]; // possible: read-write-race // says: unless each stride is as long as what it steps over
}

void run(int *out, const int *lengths, float *more, int rounds) {
  lead<<<1, 128>>>(out, rounds);
  append<<<1, 128>>>(lengths, more);
}
