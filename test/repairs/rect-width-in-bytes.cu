void upload(const float *host) {
  const size_t columns = 100, rows = 30;
  float *device;
  size_t pitch;
  cudaMallocPitch(&device, &pitch, columns * sizeof(float), rows);
  cudaMemcpy2D(device, pitch, host, columns * sizeof(float), columns, rows, cudaMemcpyHostToDevice); //-
  cudaMemcpy2D(device, pitch, host, columns * sizeof(float), columns * sizeof(float), rows, cudaMemcpyHostToDevice); //+
}
