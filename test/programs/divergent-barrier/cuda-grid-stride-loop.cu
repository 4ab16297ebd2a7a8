// The last round of the loop has only some of the block's threads.
__global__ void smooth(const float *in, float *out, int count) {
  __shared__ float tile[128];
#ifdef FIXED
  const int end = (count + 127) / 128 * 128;
#else
  const int end = count;
#endif
  for (int i = blockIdx.x * 128 + threadIdx.x; i < end; i += gridDim.x * 128) {
    tile[threadIdx.x] = i < count ? in[i] : 0;
    __syncthreads(); // expect: divergent-barrier // says: thread 0 of block 1 reaches __syncthreads(), but thread 33 does not
    if (i < count) out[i] = tile[threadIdx.x ^ 1];
    __syncthreads(); // expect: divergent-barrier
  }
}
void run(const float *in, float *out) { smooth<<<4, 128>>>(in, out, 100001); }
