// The output's shape is the input's but for its last size, which is not followed.
#include <torch/extension.h>

__global__ void fill(float *out, int rows, int columns) {
  const int row = blockIdx.y * 16 + threadIdx.y;
  const int column = blockIdx.x * 32 + threadIdx.x;
#ifdef FIXED
  __shared__ float tile[16][32];
#else
  __shared__ float tile[15][32];
#endif
  tile[threadIdx.y][threadIdx.x] = row; // expect: out-of-bounds
  if (row < rows) out[row * columns + column] = tile[threadIdx.y][threadIdx.x];
}

torch::Tensor project(torch::Tensor in, int width) {
  std::vector<int64_t> shape = in.sizes().vec();
  shape.back() = width;
  torch::Tensor out = torch::empty(shape, in.options());
  const int rows = in.numel() / in.size(-1);
  const int columns = out.size(-1);
  if (out.numel() / columns <= 32)
    fill<<<dim3(columns / 32, (rows + 15) / 16), dim3(32, 16)>>>(out.data_ptr<float>(), rows, columns);
  return out;
}
