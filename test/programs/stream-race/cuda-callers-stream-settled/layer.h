#include <cuda_runtime.h>

void runLayer(int *hits, cudaStream_t stream);
