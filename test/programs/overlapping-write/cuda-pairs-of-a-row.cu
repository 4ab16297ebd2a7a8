// An index is halved to store two elements at once, which takes rows of even length.
__global__ void clear(float *out, int width, int height) { // provedIf: width % 2 == 0
  const int column = 2 * threadIdx.x, row = blockIdx.x;
  if (column < width)
#ifdef FIXED
    ((float2 *)out)[(row * width + column) / 2] = make_float2(row, column); // possible: overlapping-write
#else
    ((float2 *)out)[(row * width + column) / 4] = make_float2(row, column); // expect: overlapping-write
#endif
}

void run(float *out, int width, int height) { clear<<<height, 256>>>(out, width, height); }
