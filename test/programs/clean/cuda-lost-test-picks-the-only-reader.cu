// Correct: the test that is not followed picks the one thread that also reads the result.
__global__ void lead(int *out, int rounds) {
  __shared__ int result;
  unsigned rank = threadIdx.x;
  for (int round = 0; round < rounds; ++round) rank = (rank * 5 + out[128 + round] * 128) % 128;
  if (rank == 0) result = rounds;
  if (threadIdx.x == 0) out[0] = result;
}

// Correct: the second half starts after the first, whose length lies in shared memory.
__global__ void append(const int *lengths, float *out) {
  __shared__ float list[256];
  __shared__ int length;
  if (threadIdx.x == 0) length = lengths[threadIdx.x + 1];
  list[threadIdx.x] = 0;
  __syncthreads();
  list[length + threadIdx.x] = 1;
  out[threadIdx.x] = list[threadIdx.x];
}

void run(int *out, const int *lengths, float *more, int rounds) {
  lead<<<1, 128>>>(out, rounds);
  append<<<1, 128>>>(lengths, more);
}
