// CUB's storage needs a barrier between two uses.
#include <cub/block/block_reduce.cuh>
__global__ void moments(const float *in, float *out) {
  using Reduce = cub::BlockReduce<float, 128>;
  __shared__ Reduce::TempStorage storage;
  const float mine = in[threadIdx.x];
  const float sum = Reduce(storage).Sum(mine); // expect: read-write-race
#ifdef FIXED
  __syncthreads();
#endif
  const float squares = Reduce(storage).Sum(mine * mine); // expect: read-write-race
  if (threadIdx.x == 0) *out = squares - sum * sum;
}
void run(const float *in, float *out) { moments<<<1, 128>>>(in, out); }
