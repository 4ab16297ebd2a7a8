// Beside an array, CUDA counts a pointer's position in the array's elements.
#include <cuda_runtime.h>

int main() {
  constexpr int Rows = 6, Columns = 10;
  static int image[Rows][Columns];
  cudaArray_t window;
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
  cudaMalloc3DArray(&window, &format, make_cudaExtent(7, Rows, 1));

  cudaMemcpy3DParms copy = {};
  copy.srcPtr = make_cudaPitchedPtr(image, sizeof image[0], Columns, Rows);
#ifdef FIXED
  copy.srcPos = make_cudaPos(3, 0, 0);
#else
  copy.srcPos = make_cudaPos(3 * sizeof(int), 0, 0);
#endif
  copy.dstArray = window;
  copy.extent = make_cudaExtent(7, Rows, 1);
  copy.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&copy); // expect: rect-geometry
}
