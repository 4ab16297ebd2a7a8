// A barrier would mend the instance for a whole block, and hang the other.
template <int Width> __device__ void flip(int *tile, int *data) {
  tile[threadIdx.x] = data[threadIdx.x];
  data[threadIdx.x] = Width == 1 ? tile[0] : tile[Width - 1 - threadIdx.x];
}
__global__ void all(int *data) {
  __shared__ int tile[128];
  flip<128>(tile, data);
}
__global__ void one(int *data) {
  __shared__ int tile[1];
  if (threadIdx.x == 0) flip<1>(tile, data);
}
void run(int *data) {
  all<<<1, 128>>>(data);
  one<<<1, 128>>>(data);
}
