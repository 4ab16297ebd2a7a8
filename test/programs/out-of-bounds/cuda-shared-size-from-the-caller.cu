// No device has room for a tile of large sides, but a caller can size one of small sides.
__global__ void stage(float *out, int rows, int pitch) { // kernel: proved|inconclusive
  extern __shared__ float tile[];
  for (int row = 0; row < rows; ++row)
    for (int column = threadIdx.x; column < pitch; column += blockDim.x)
      tile[row * pitch + column] = column; // expect: out-of-bounds // possible: out-of-bounds
  __syncthreads();
  out[threadIdx.x] = tile[0];
}

void run(float *out, int rows, int pitch, int bytes) {
#ifndef FIXED
  bytes = rows * pitch;
#endif
  if (bytes > 48 * 1024) return;
  stage<<<1, 8, bytes>>>(out, rows, pitch);
}
