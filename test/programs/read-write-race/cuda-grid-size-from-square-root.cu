// The host computes the grid in floating point, which has no bearing on a race within a block.
#include <cmath>

__global__ void flip(float *data) {
  __shared__ float tile[16][16];
  float *own = data + (blockIdx.x * 16 + threadIdx.y) * 16 + threadIdx.x;
  tile[threadIdx.y][threadIdx.x] = *own; // expect: read-write-race
#ifdef FIXED
  __syncthreads();
#endif
  *own = tile[threadIdx.x][threadIdx.y];
}

void run(float *data, float area) { flip<<<int(std::sqrt(area * 1.5f)), dim3(16, 16)>>>(data); }
