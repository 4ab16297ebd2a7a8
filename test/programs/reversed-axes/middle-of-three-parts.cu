// The row is the index divided by the width, not by the height.
__global__ void coordinates(int3 *out, int width, int height, int depth) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= width * height * depth) return;
#ifdef FIXED
  const int y = i / width % height;
#else
  const int y = i / height % height; // expect: reversed-axes // says: but its remainder is taken by 2368; both must use the length of a row
#endif
  out[i] = make_int3(i % width, y, i / (width * height));
}
