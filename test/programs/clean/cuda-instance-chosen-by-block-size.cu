// The host picks the number of warps, and then the instance that was made for that number.
int deviceWarpSize();

template <int Warps> __global__ void total(const float *in, float *out) { // kernel: inconclusive
  extern __shared__ float parts[];
  parts[threadIdx.y * 32 + threadIdx.x] = in[threadIdx.y * 32 + threadIdx.x]; // possible: overlapping-write // says: unless blockDim.x <= 32
  if (Warps > 1)
    __syncthreads();
  else
    __syncwarp();
  if (threadIdx.x == 0 && threadIdx.y == 0) {
    float sum = 0;
    for (int i = 0; i < 64; ++i) sum += i < blockDim.x * blockDim.y ? parts[i] : 0; // possible: read-write-race
    *out = sum;
  }
}

void run(const float *in, float *out, long length) {
  const int lanes = deviceWarpSize();
  long warps = 1, fewest = (length + lanes - 1) / lanes;
  for (long tried = 2; tried <= 256 / lanes; ++tried)
    if (const long rounds = (length + tried * lanes - 1) / (tried * lanes); rounds < fewest)
      fewest = rounds, warps = tried;
  const dim3 block(lanes, warps);
  switch (warps) {
  case 1: total<1><<<1, block, 256>>>(in, out); break;
  case 2: total<2><<<1, block, 256>>>(in, out); break;
  }
}
