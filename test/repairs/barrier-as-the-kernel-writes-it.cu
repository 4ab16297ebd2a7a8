#include <cooperative_groups.h>
__global__ void twice(int *data) {
  __shared__ int tile[64];
  auto block = cooperative_groups::this_thread_block();
  tile[threadIdx.x] = data[threadIdx.x];
  block.sync();
  const int mirrored = tile[63 - threadIdx.x];
  block.sync(); //+
  tile[threadIdx.x] = mirrored + 1;
  block.sync();
  data[threadIdx.x] = tile[63 - threadIdx.x];
}
void run(int *data) { twice<<<1, 64>>>(data); }
