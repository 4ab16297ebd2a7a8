// A function with no body may hold a barrier, but that cannot order what comes before it.
__device__ void finishRow(float *data);

__global__ void rotate(float *data) { // kernel: inconclusive
  __shared__ float tile[128];
  tile[threadIdx.x] = data[threadIdx.x];
#ifdef FIXED
  __syncthreads();
#endif
  data[threadIdx.x] = tile[(threadIdx.x + 1) % 128]; // expect: read-write-race
  finishRow(data);
}

__global__ void between(float *data) { // kernel: inconclusive
  __shared__ float tile[128];
  tile[threadIdx.x] = data[threadIdx.x];
  finishRow(data);
  data[threadIdx.x] = tile[(threadIdx.x + 1) % 128]; // possible: read-write-race // says: if code that was not followed allows it
}

__global__ void nextIteration(float *data, int rounds) { // kernel: inconclusive
  __shared__ float tile[128];
  for (int round = 0; round < rounds; ++round) {
    tile[threadIdx.x] = round; // possible: read-write-race // says: if code that was not followed allows it
    __syncthreads();
    data[threadIdx.x] += tile[(threadIdx.x + 1) % 128];
    finishRow(data);
  }
}

void run(float *data, int rounds) {
  rotate<<<1, 128>>>(data);
  between<<<1, 128>>>(data);
  nextIteration<<<1, 128>>>(data, rounds);
}
