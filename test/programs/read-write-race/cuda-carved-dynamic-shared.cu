// Two arrays carved from dynamic shared memory overlap, as the first is counted in bytes.
__global__ void pairs(const float4 *in, float *out) {
  extern __shared__ char bytes[];
  float4 *vectors = reinterpret_cast<float4 *>(bytes);
#ifdef FIXED
  float *sums = reinterpret_cast<float *>(vectors + blockDim.x);
#else
  float *sums = reinterpret_cast<float *>(bytes + blockDim.x);
#endif
  vectors[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  const float4 next = vectors[(threadIdx.x + 1) % blockDim.x]; // expect: read-write-race
  sums[threadIdx.x] = next.x + next.w;                         // expect: read-write-race
  __syncthreads();
  out[threadIdx.x] = sums[blockDim.x - 1 - threadIdx.x];
}
void run(const float4 *in, float *out) { pairs<<<1, 64, 64 * 20>>>(in, out); }
