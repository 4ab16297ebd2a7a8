// The longer side goes along x, where a grid may be largest, and each instance serves one shape.
template <bool IsTall> __global__ void clear(float *image, unsigned rows, unsigned columns) {
  const unsigned first = blockIdx.x * 16 + threadIdx.x, second = blockIdx.y * 16 + threadIdx.y;
  const unsigned x = IsTall ? second : first, y = IsTall ? first : second;
  if (x < columns && y < rows) image[size_t(y) * columns + x] = 0; // expect: reversed-axes
}

static int tiles(unsigned count) { return count / 16 + (count % 16 != 0); }

void clearImage(float *image, unsigned rows, unsigned columns) {
  const int across = tiles(columns), down = tiles(rows);
  const dim3 grid(max(across, down), min(across, down)), block(16, 16);
#ifdef FIXED
  const bool isTall = across < down;
#else
  const bool isTall = across > down;
#endif
  if (isTall)
    clear<true><<<grid, block>>>(image, rows, columns);
  else
    clear<false><<<grid, block>>>(image, rows, columns);
}
