// The sizes are formulas of the host's, and the kernel takes its index apart in two ways.
#include <algorithm>

__global__ void gather(float *out, int batch, int planes, int rows, int columns, int taps) { // unproved: planes overlap
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < batch * planes * rows * columns;
       i += gridDim.x * blockDim.x) {
    const int x = i % columns, y = i % (rows * columns) / columns;
    const int plane = i / columns / rows % planes, image = i / (planes * rows * columns);
    for (int tap = 0; tap < taps; ++tap) {
#ifdef FIXED
      out[(((plane * taps + tap) * batch + image) * rows + y) * columns + x] = i;
#else
      out[(((plane + tap) * batch + image) * rows + y) * columns + x] = i;
#endif
    }
  }
}

void unfold(float *out, int batch, int planes, int height, int width, int taps, int stride) {
  if (stride < 1 || height < taps || width < taps) return;
  const int rows = (height - taps) / stride + 1, columns = (width - taps) / stride + 1;
  const int blocks = std::min((batch * planes * rows * columns + 511) / 512, 4096);
  gather<<<blocks, 512>>>(out, batch, planes, rows, columns, taps);
}
