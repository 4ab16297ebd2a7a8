// Each device has its own copy of a constant, so the two uploads do not meet.
__constant__ int rank;
__global__ void stamp(int *out) { *out = rank; }

int main() {
  int *ranks;
  cudaMallocHost(&ranks, 2 * sizeof(int));
  for (int device = 0; device < 2; ++device) {
    cudaSetDevice(device);
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    int *out;
    cudaMalloc(&out, sizeof(int));
    ranks[device] = device;
    cudaMemcpyToSymbolAsync(rank, ranks + device, sizeof(int), 0, cudaMemcpyHostToDevice, stream); // possible: stream-race
    stamp<<<1, 1, 0, stream>>>(out); // possible: stream-race // says: if the two pointers are the same
  }
}
