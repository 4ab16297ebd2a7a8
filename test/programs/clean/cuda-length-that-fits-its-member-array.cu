// Only a length beyond `steps` would make its stores meet those to the next member.
struct Storage {
  float steps[4];
  float tile[64];
};
__global__ void stage(const int *starts, const float *in, float *out) { // kernel: inconclusive
  __shared__ Storage shared;
  const int length = starts[blockIdx.x + 1] - starts[blockIdx.x];
  if (length <= 0) return;
  if (int(threadIdx.x) < length) shared.steps[threadIdx.x] = length; // possible: overlapping-write|out-of-bounds
  shared.tile[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  out[blockIdx.x * 64 + threadIdx.x] = shared.tile[63 - threadIdx.x] * shared.steps[0];
}
void run(const int *starts, const float *in, float *out) { stage<<<8, 64>>>(starts, in, out); }
