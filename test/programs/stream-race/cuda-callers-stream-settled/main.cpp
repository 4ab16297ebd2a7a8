#include "layer.h"

int main() {
  int *hits;
  cudaStream_t stream;
  cudaMalloc((void **)&hits, sizeof(int));
#ifdef FIXED
  cudaStreamCreate(&stream);
#else
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
#endif
  runLayer(hits, stream);
  cudaDeviceSynchronize();
}
