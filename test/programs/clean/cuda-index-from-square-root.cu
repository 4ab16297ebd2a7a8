// Each thread finds its own element of a triangle, in floating point.
__global__ void lower(int *matrix, int side) { // kernel: inconclusive
  const int rank = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = (sqrtf(8.0f * rank + 1) - 1) / 2;
  if (row < side) matrix[row * side + rank - row * (row + 1) / 2] = rank; // possible: overlapping-write
}

void run(int *matrix) { lower<<<17, 32>>>(matrix, 32); }
