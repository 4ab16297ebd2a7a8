// Only the first launch is seen to find its counter at 0.
__device__ void total(volatile float *partial, unsigned *drawn, float *result) {
  __shared__ bool isLast;
  if (threadIdx.x == 0) {
    partial[blockIdx.x] = blockIdx.x;
    __threadfence();
    isLast = atomicAdd(drawn, 1) == gridDim.x - 1;
  }
  __syncthreads();
  if (isLast) result[threadIdx.x] = partial[threadIdx.x];
}
__global__ void first(float *partial, unsigned *drawn, float *result) {
  total(partial, drawn, result);
}
__global__ void again(float *partial, unsigned *drawn, float *result) { // provedIf: drawn starts at 0
  total(partial, drawn, result);
}
__global__ void replayed(float *partial, unsigned *drawn, float *result) { // provedIf: drawn starts at 0
  total(partial, drawn, result);
}
void run(float *partial, float *result) {
  unsigned *drawn;
  cudaMalloc(&drawn, sizeof *drawn);
  cudaMemset(drawn, 0, sizeof *drawn);
  first<<<32, 32>>>(partial, drawn, result);
  again<<<32, 32>>>(partial, drawn, result);

  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  cudaStreamCreate(&stream);
  cudaMemset(drawn, 0, sizeof *drawn);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  replayed<<<32, 32, 0, stream>>>(partial, drawn, result);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&executable, graph, 0);
  for (int round = 0; round < 2; ++round) cudaGraphLaunch(executable, stream);
}
