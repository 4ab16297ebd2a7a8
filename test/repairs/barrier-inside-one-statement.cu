__global__ void scan(int *data) {
  __shared__ int sums[128];
  const int t = threadIdx.x;
  sums[t] = data[t];
  __syncthreads();
  for (int step = 1; step < 128; step *= 2) {
    if (t >= step) sums[t] += sums[t - step]; //-
    const auto loaded = t >= step ? sums[t - step] : 0; //+
    __syncthreads(); //+
    if (t >= step) sums[t] += loaded; //+
    __syncthreads();
  }
  data[t] = sums[t];
}
void run(int *data) { scan<<<1, 128>>>(data); }
