// NVRTC can take every function to be a device function. This file parses only so.
void put(float *tile, float value) { tile[threadIdx.x] = value; } // expect: read-write-race
float mirrored(const float *tile) { return tile[63 - threadIdx.x]; }
extern "C" __global__ void __launch_bounds__(64) flip(float *data) {
  __shared__ float tile[64];
  if (blockDim.x != 64 || blockIdx.x + blockIdx.y + blockIdx.z != 0) return;
  put(tile, data[threadIdx.x]);
#ifdef FIXED
  __syncthreads();
#endif
  data[threadIdx.x] = mirrored(tile);
}
