// Every round that marks something ends in the barrier.
__global__ void suppress(const int *overlaps, int *kept) {
  __shared__ bool isDropped[64];
  const int t = threadIdx.x;
  isDropped[t] = false;
  __syncthreads();
  for (int best = 0; best < 64; ++best) {
    if (isDropped[best]) continue;
    if (t > best && overlaps[best * 64 + t]) isDropped[t] = true;
    __syncthreads();
  }
  kept[t] = !isDropped[t];
}

// The flag lies in the same array as the elements, and is the same at both tests.
__global__ void eitherWay(const int *in, int *out) { // kernel: proved
  __shared__ int line[65];
  const int t = threadIdx.x;
  if (t == 0) line[64] = in[64];
  __syncthreads();
  if (line[64]) line[t] = in[t];
  if (!line[64]) line[63 - t] = in[t];
  __syncthreads();
  out[t] = line[t];
}

// A length is not negative, so it stays small when it is compared as unsigned.
__global__ void fold(const int *in, int *out) { // provedIf: nonnegative(in)
  __shared__ int line[64];
  line[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  if (threadIdx.x < min(in[64], 32)) line[threadIdx.x] += line[threadIdx.x + 32]; // possible: read-write-race // says: unless nonnegative(in)
  __syncthreads();
  out[threadIdx.x] = line[threadIdx.x];
}

void run(const int *in, int *out) {
  suppress<<<1, 64>>>(in, out);
  eitherWay<<<1, 64>>>(in, out);
  fold<<<1, 64>>>(in, out);
}
