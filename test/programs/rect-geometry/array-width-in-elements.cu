// The 2D copies count bytes, even into an array.
void upload(const uchar4 *host, int width, int height) {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc(8, 8, 8, 8, cudaChannelFormatKindUnsigned);
  cudaArray_t array;
  cudaMallocArray(&array, &format, width, height);
  const size_t row = width * sizeof(uchar4);
#ifdef FIXED
  cudaMemcpy2DToArray(array, 0, 0, host, row, row, height, cudaMemcpyHostToDevice);
#else
  cudaMemcpy2DToArray(array, 0, 0, host, row, width, height, cudaMemcpyHostToDevice); // expect: rect-geometry // says: pass region {9472 bytes
#endif
}
