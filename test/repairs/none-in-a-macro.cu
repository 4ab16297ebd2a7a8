#define FLIP(tile, data) \
  tile[threadIdx.x] = data[threadIdx.x]; \
  data[threadIdx.x] = tile[63 - threadIdx.x]
__global__ void flip(int *data) {
  __shared__ int tile[64];
  FLIP(tile, data);
}
void run(int *data) { flip<<<1, 64>>>(data); }
