// The kernel takes the batch from y, which has no guard.
__global__ void ramp(float *signals, int length) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < length) signals[blockIdx.y * length + i] = i; // expect: reversed-axes
}

int main() {
  const int batch = 3, length = 1000;
  float *signals;
  cudaMalloc(&signals, batch * length * sizeof(float));
#ifdef FIXED
  ramp<<<dim3((length + 63) / 64, batch), 64>>>(signals, length);
#else
  ramp<<<dim3(batch, (length + 63) / 64), 64>>>(signals, length);
#endif
}
