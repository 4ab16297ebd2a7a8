__global__ void total(int *out) {
  __shared__ int parts[64];
  if (threadIdx.x < 64) {
    parts[threadIdx.x] = out[threadIdx.x];
  }
  __syncthreads(); //+
  if (threadIdx.x == 100) out[100] = parts[0] + parts[63];
}
void run(int *out) { total<<<1, 128>>>(out); }
