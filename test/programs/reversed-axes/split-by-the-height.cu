// Both parts of the flat index are taken by the height, and put together by the width.
__global__ void mirror(const int *in, int *out, int width, int height) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < width * height;
       i += gridDim.x * blockDim.x) {
#ifdef FIXED
    const int y = i / width, x = i % width;
#else
    const int y = i / height, x = i % height;
#endif
    out[i] = in[y * width + x]; // expect: reversed-axes // says: but is built for 50 x 90; it multiplies by 90 where 50 belongs
  }
}

int main() {
  const int width = 90, height = 50;
  int *in, *out;
  cudaMalloc(&in, width * height * sizeof(int));
  cudaMalloc(&out, width * height * sizeof(int));
  cudaMemset(in, 0, width * height * sizeof(int));
  mirror<<<4, 64>>>(in, out, width, height);
}
