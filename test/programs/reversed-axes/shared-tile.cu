// The tile is 8 x 32, and the block 32 wide.
__global__ void stage(float *out) {
  __shared__ float tile[8][32];
#ifdef FIXED
  tile[threadIdx.y][threadIdx.x] = threadIdx.x;
#else
  tile[threadIdx.x][threadIdx.y] = threadIdx.x; // expect: reversed-axes // says: but tile has 8 x 32; dimensions 0 and 1 are exchanged
#endif
  __syncthreads();
  out[threadIdx.y * 32 + threadIdx.x] = tile[0][0];
}

void launch(float *out) { stage<<<1, dim3(32, 8)>>>(out); }
