// The reference is computed from the input while the kernel runs; the result then replaces the input.
__global__ void decay(float *field) { field[threadIdx.x] *= 0.5f; }

int main() {
  float field[32] = {1}, expected[32], *device;
  cudaMalloc(&device, sizeof field);
  cudaMemcpy(device, field, sizeof field, cudaMemcpyHostToDevice);
  decay<<<1, 32>>>(device);
  for (int i = 0; i < 32; ++i) expected[i] = field[i] * 0.5f;
  cudaMemcpy(field, device, sizeof field, cudaMemcpyDeviceToHost);
  int wrong = 0;
  for (int i = 0; i < 32; ++i) wrong += field[i] != expected[i];
  return wrong;
}
