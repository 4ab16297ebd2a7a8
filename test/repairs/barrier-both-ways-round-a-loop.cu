__global__ void rotate(const float *in, float *out, int rounds) {
  __shared__ float tile[128];
  float sum = 0;
  for (int round = 0; round < rounds; ++round) {
    __syncthreads(); //+
    tile[threadIdx.x] = in[round * 128 + threadIdx.x];
    __syncthreads(); //+
    // The comment and the hint stay with their loop.
#pragma unroll
    for (int k = 1; k < 4; ++k) sum += tile[(threadIdx.x + 32 * k) % 128];
  }
  out[threadIdx.x] = sum;
}
void run(const float *in, float *out) { rotate<<<1, 128>>>(in, out, 6); }
