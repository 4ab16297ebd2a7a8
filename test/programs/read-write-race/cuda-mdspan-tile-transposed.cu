// The tile is read transposed through an mdspan with no barrier after it is filled.
// Repaired: a barrier separates the filling of the mdspan tile from its transposed read.
#include <cuda/std/mdspan>
#include <cuda_runtime.h>
namespace cs = cuda::std;
using Image = cs::mdspan<float, cs::dextents<int, 2>>;

__global__ void flipTiles(Image img) {
  __shared__ float storage[16 * 16];
  cs::mdspan<float, cs::extents<int, 16, 16>> tile(storage);
  const int x = threadIdx.x, y = threadIdx.y;
  const int row = blockIdx.y * 16 + y, col = blockIdx.x * 16 + x;
  tile(y, x) = float(row * img.extent(1) + col);
#ifdef FIXED
  __syncthreads();
#endif
  img(row, col) = tile(x, y); // expect: read-write-race // says: thread (1, 0) reads storage[16] while thread (0, 1) may still be writing it
}

int main() {
  float *pixels;
  cudaMalloc(&pixels, 32 * 48 * sizeof(float));
  flipTiles<<<dim3(3, 2), dim3(16, 16)>>>(Image(pixels, 32, 48));
  cudaDeviceSynchronize();
  cudaFree(pixels);
}
