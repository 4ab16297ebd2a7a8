// How many barriers each round takes depends on what the round before left in shared memory.
__global__ void rounds(int *data, int count) { // kernel: proved
  __shared__ int line[64], passes;
  const int t = threadIdx.x;
  line[t] = data[t];
  for (int round = 0; round < count; ++round) {
    if (t == 0) passes = data[64 + round]; // expect: read-write-race // says: thread 0 overwrites passes while thread 1 may still be reading it
    __syncthreads();
    for (int left = passes; left > 0; left /= 2) {
      const int next = line[(t + 1) % 64];
      __syncthreads();
      line[t] += next;
      __syncthreads();
    }
#ifdef FIXED
    __syncthreads();
#endif
  }
  data[t] = line[t];
}

void run(int *data, int count) { rounds<<<1, 64>>>(data, count); }
