// The table and the results share dynamic shared memory, and lookups stay in the table.
__global__ void look_up(const float *table, const int *keys, float *out) { // kernel: inconclusive
  extern __shared__ float staged[];
  float *results = staged + blockDim.x;
  staged[threadIdx.x] = table[threadIdx.x]; // expect: read-write-race
#ifdef FIXED
  __syncthreads();
#endif
  results[threadIdx.x] = staged[keys[threadIdx.x]]; // expect: read-write-race // possible: read-write-race
  __syncthreads();
  out[threadIdx.x] = results[blockDim.x - 1 - threadIdx.x];
}
void run(const float *table, const int *keys, float *out) { look_up<<<1, 64, 512>>>(table, keys, out); }
