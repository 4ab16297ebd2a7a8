// What a function with no source returns may be null, so the second launch happens too.
#include <cstdlib>
#include <cuda_runtime.h>

__global__ void number(int *cells) {
  cells[threadIdx.x] = blockIdx.x; // expect: overlapping-write
}

int main() {
  int *cells;
  cudaMalloc(&cells, 32 * sizeof(int));
  if (getenv("SERIAL") != nullptr) {
    number<<<1, 32>>>(cells);
  } else {
#ifdef FIXED
    number<<<1, 16>>>(cells);
#else
    number<<<4, 32>>>(cells);
#endif
  }
  cudaFree(cells);
}
