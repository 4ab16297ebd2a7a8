// The kernel polls a pinned flag, which the host is meant to set while the kernel runs.
__global__ void hold(volatile int *go) {
  while (*go == 0) {}
}

int main() {
  int *go;
  cudaMallocHost(&go, sizeof(int));
  *go = 0;
  hold<<<1, 1>>>(go);
  *go = 1; // possible: missing-wait // says: if the loop that polls memory does not order them
  cudaDeviceSynchronize();
}
