// A flat index over a strip is moved on by the gap after each row.
__global__ void unpack(int *image, int pitch, int depth, int count) { // provedIf: pitch >= depth
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return;
#ifdef FIXED
  image[i + i / depth * (pitch - depth)] = i; // possible: overlapping-write // says: unless pitch >= depth
#else
  image[i - i / depth * depth] = i; // expect: overlapping-write // says: thread 0 of block 0 and thread 0 of block 16 both write image[0]
#endif
}
void run(int *image, int pitch, int depth) { unpack<<<depth, 256>>>(image, pitch, depth, 256 * depth); }
