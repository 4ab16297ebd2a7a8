// The host shapes the launch from the sizes, and the loops stride by that shape.
#include <algorithm>

__global__ void scale(const float *in, float *out, int rows, int columns) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x;
  const int step = blockDim.y * gridDim.y;
#ifdef FIXED
  int row = blockIdx.y * blockDim.y + threadIdx.y;
#else
  int row = threadIdx.y;
#endif
  const int rounds = 1 + (rows - 1) / (4 * step);
  for (int round = 0; round < rounds; ++round)
    for (int part = 0; part < 4; ++part, row += step)
      if (column < columns && row < rows)
        out[row * columns + column] += in[row * columns + column]; // expect: overlapping-write
}

static int powerBelow(unsigned n) {
  for (int shift = 1; shift <= 16; shift *= 2) n |= n >> shift;
  return n - (n >> 1);
}

void run(const float *in, float *out, int rows, int columns) {
  const int across = std::min(powerBelow(columns), 32);
  const int down = std::min(powerBelow((rows + 15) / 16), 512 / across);
  const dim3 grid((columns + across - 1) / across, 8);
  scale<<<grid, dim3(across, down)>>>(in, out, rows, columns);
}
