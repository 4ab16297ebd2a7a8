// The volume's extents are passed as (depth, height, width).
#include <hip/hip_runtime.h>

__global__ void mark(char *cells, int nx, int ny, int nz) {
  const int x = blockIdx.x * 8 + threadIdx.x, y = blockIdx.y * 8 + threadIdx.y;
  const int z = blockIdx.z * 4 + threadIdx.z;
  if (x > nx - 1 || y > ny - 1 || z > nz - 1) return; // expect: reversed-axes
  cells[(z * ny + y) * nx + x] = 1;
}

int main() {
  const int width = 100, height = 60, depth = 20;
  char *cells;
  hipMalloc(&cells, width * height * depth);
  const dim3 grid((width + 7) / 8, (height + 7) / 8, (depth + 3) / 4);
#ifdef FIXED
  mark<<<grid, dim3(8, 8, 4)>>>(cells, width, height, depth);
#else
  mark<<<grid, dim3(8, 8, 4)>>>(cells, depth, height, width);
#endif
}
