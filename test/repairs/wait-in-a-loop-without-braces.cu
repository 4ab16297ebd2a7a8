__global__ void bump(int *data) { data[threadIdx.x] += 1; }
void run(int *data) {
  cudaStream_t streams[4];
  for (int i = 0; i < 4; ++i) cudaStreamCreate(&streams[i]);
  for (int i = 0; i < 4; ++i) //-
  for (int i = 0; i < 4; ++i) { //+
    bump<<<1, 64, 0, streams[i]>>>(data);
    cudaStreamSynchronize(streams[i]); //+
  } //+
}
