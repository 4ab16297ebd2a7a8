// The loops count in floating point, and run over all 64 weights.
__global__ void blend(const float *in, float *out) { // kernel: proved
  __shared__ float weights[64];
  weights[threadIdx.x] = in[threadIdx.x];
#ifdef FIXED
  __syncthreads();
#endif
  float sum = 0;
  int next = 0;
  for (float y = -3; y <= 4; y++)
    for (float x = -3; x <= 4; x++) sum += x * y * weights[next++]; // expect: read-write-race
  out[threadIdx.x] = sum;
}

void run(const float *in, float *out) { blend<<<1, 64>>>(in, out); }
