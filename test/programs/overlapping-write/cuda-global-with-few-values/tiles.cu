// A library. Rows are 32 apart, which is too few for one of the widths that it can be set to.
extern int tileWidth;

__global__ void paint(int *tiles) { // unproved: it races after useWideTiles()
  tiles[blockIdx.x * 32 + threadIdx.x] = threadIdx.x;
}

void paintTiles(int *tiles) { paint<<<8, tileWidth>>>(tiles); }
