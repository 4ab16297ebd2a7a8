// The allocation's rows are padded, and the copy takes them to be packed.
float *upload(const float *host, size_t width, size_t height) {
  float *device;
  size_t pitch;
  const size_t row = width * sizeof(float);
  cudaMallocPitch(&device, &pitch, row, height);
#ifdef FIXED
  cudaMemcpy2D(device, pitch, host, row, row, height, cudaMemcpyHostToDevice);
#else
  cudaMemcpy2D(device, row, host, row, row, height, cudaMemcpyHostToDevice); // expect: rect-geometry
#endif
  return device;
}
