__global__ void tally(const float *in, float *debt, int *count) {
  ++*count; //-
  debt[0] -= in[threadIdx.x] + 1; //-
  atomicAdd(count, 1); //+
  atomicAdd(&debt[0], -(in[threadIdx.x] + 1)); //+
}
void run(const float *in, float *debt, int *count) { tally<<<1, 64>>>(in, debt, count); }
