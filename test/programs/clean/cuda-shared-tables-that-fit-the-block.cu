// Each is right for the sizes that it is meant for.

// `channels` is no more than the block.
__global__ void mix(const float *weights, float *out, int channels) {
  extern __shared__ float table[];
  if (threadIdx.x < channels) table[threadIdx.x] = weights[threadIdx.x];
  __syncthreads();
  float sum = 0;
  for (int channel = 0; channel < channels; ++channel) sum += table[channel];
  out[blockIdx.x * 256 + threadIdx.x] = sum;
}
void runMix(const float *weights, float *out, int batch, int channels) {
  mix<<<batch * channels, 256, channels * sizeof(float)>>>(weights, out, channels);
}

// The block has 512 threads or more.
__global__ void filter(const float *taps, float *out, int n) {
  __shared__ float table[512];
  if (threadIdx.x < 512) table[threadIdx.x] = taps[threadIdx.x];
  __syncthreads();
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int tap = 0; tap < 512; ++tap) sum += table[tap];
  if (i < n) out[i] = sum;
}
void runFilter(const float *taps, float *out, int n, int block) {
  filter<<<(n + block - 1) / block, block>>>(taps, out, n);
}

// The block has 14 threads.
__global__ void stencil(const float *in, float *out) {
  __shared__ float line[16];
  const int t = threadIdx.x;
  line[t + 1] = in[t + 1]; // possible: out-of-bounds
  if (t == 0) line[0] = in[0];
  __syncthreads();
  out[t] = line[t] + line[14];
}
