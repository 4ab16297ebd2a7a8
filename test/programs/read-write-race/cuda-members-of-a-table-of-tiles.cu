// A caller's table has two arrays for each tile, and the step reads and writes the same one.
// Repaired: it writes the other.
struct Tile {
  float *now, *next;
  int length;
};

__global__ void smooth(const float *in, float *out) {
  out[threadIdx.x] = in[threadIdx.x] + in[threadIdx.x + 1]; // expect: read-write-race
}

void step(const Tile *tiles, int index) {
#ifdef FIXED
  smooth<<<1, 64>>>(tiles[index].now, tiles[index].next);
#else
  smooth<<<1, 64>>>(tiles[index].now, tiles[index].now);
#endif
}
