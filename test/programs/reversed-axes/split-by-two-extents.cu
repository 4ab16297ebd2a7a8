// The quotient and the remainder disagree about the length of a row.
__global__ void distance(float *out, int width, int height) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
#ifdef FIXED
  const int x = i % width, y = i / width;
#else
  const int x = i % width, y = i / height; // expect: reversed-axes // says: but its remainder is taken by 2368; both must use the length of a row
#endif
  if (i < width * height) out[i] = x * x + y * y;
}
