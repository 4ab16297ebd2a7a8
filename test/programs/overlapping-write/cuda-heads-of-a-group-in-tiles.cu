// A block's id is a batch, a group and a tile of four heads. The last tile of a group may be short.
__global__ void fill(float *out, int heads, int groups, int tiles) { // unproved: the sizes are free
  const int tile = blockIdx.x % tiles, batch = blockIdx.x / tiles / groups, group = blockIdx.x / tiles % groups;
  const int each = heads / groups;
  for (int head = 4 * tile; head < 4 * tile + 4; ++head) {
#ifdef FIXED
    if (head >= each) break;
#else
    if (head > each) break;
#endif
    out[(batch * heads + group * each + head) * 128 + threadIdx.x] = blockIdx.x;
  }
}
void run(float *out, int heads, int groups, int tiles, int batches) {
  if (groups > 0 && tiles > 0) fill<<<batches * groups * tiles, 128>>>(out, heads, groups, tiles);
}
