// The sum is left in the first element and fetched alone; the host's input gives the reference.
__global__ void fold(int *data) {
  for (int i = 30; i >= 0; --i) data[i] += data[i + 1];
}

int main() {
  int input[32] = {1, 2, 3}, sum, *data;
  cudaMalloc(&data, sizeof input);
  cudaMemcpy(data, input, sizeof input, cudaMemcpyHostToDevice);
  fold<<<1, 1>>>(data);
  cudaMemcpy(&sum, data, sizeof sum, cudaMemcpyDeviceToHost);
  for (int value : input) sum -= value;
  return sum;
}
