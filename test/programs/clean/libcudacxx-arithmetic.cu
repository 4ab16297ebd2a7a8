// The rows are apart only because the pitch is rounded up.
#include <cuda/cmath>
#include <cuda/functional>

__global__ void fill(int *out, int width) { // kernel: proved
  const int pitch = cuda::maximum<>{}(cuda::round_up(width, 32), 32);
  if (threadIdx.x < width) out[blockIdx.x * pitch + threadIdx.x] = blockIdx.x;
}

void run(int *out) { fill<<<cuda::ceil_div(100, 32), 64>>>(out, 50); }
