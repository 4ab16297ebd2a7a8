// A fused sum splits its axis by 8. The first stage runs over the rounded-up extent.
template <int Rank> struct Tensor {
  float *data;
  long sizes[Rank], strides[Rank];
};
__host__ __device__ long ceilDiv(long a, long b) { return (a + b - 1) / b; }

__global__ void partialSums(Tensor<2> in, Tensor<2> partial) {
  const long row = blockIdx.x, lane = threadIdx.x;
  float sum = 0;
  for (long outer = 0; outer < ceilDiv(in.sizes[1], 8); ++outer) {
    const long column = outer * 8 + lane;
#ifdef FIXED
    if (column < in.sizes[1]) sum += in.data[row * in.strides[0] + column * in.strides[1]];
#else
    if (lane < in.sizes[1]) sum += in.data[row * in.strides[0] + column * in.strides[1]]; // expect: out-of-bounds
#endif
  }
  partial.data[row * partial.strides[0] + lane] = sum;
}

Tensor<2> zeros(long rows, long columns) {
  Tensor<2> made{nullptr, {rows, columns}, {columns, 1}};
  cudaMalloc(&made.data, rows * columns * sizeof(float));
  cudaMemset(made.data, 0, rows * columns * sizeof(float));
  return made;
}

int main() { partialSums<<<9, 8>>>(zeros(9, 1001), zeros(9, 8)); }
