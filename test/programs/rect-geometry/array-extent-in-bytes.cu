// With an array on one side, the extent counts elements.
void upload(float *host) {
  const size_t nx = 32, ny = 16, nz = 8;
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t array;
  cudaMalloc3DArray(&array, &format, make_cudaExtent(nx, ny, nz));
  cudaMemcpy3DParms copy = {};
  copy.srcPtr = make_cudaPitchedPtr(host, nx * sizeof(float), nx, ny);
  copy.dstArray = array;
#ifdef FIXED
  copy.extent = make_cudaExtent(nx, ny, nz);
#else
  copy.extent = make_cudaExtent(nx * sizeof(float), ny, nz);
#endif
  copy.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&copy); // expect: rect-geometry // says: pass region {32 elements
}
