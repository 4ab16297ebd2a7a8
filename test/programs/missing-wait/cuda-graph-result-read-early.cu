// The download of a captured graph runs when the graph is launched.
#include <stdio.h>

__global__ void fill(float *out, int n, float value) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = value + i;
}

int main() {
  float *host, *device;
  cudaMallocHost(&host, 256 * sizeof(float));
  cudaMalloc(&device, 256 * sizeof(float));
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  fill<<<1, 256, 0, stream>>>(device, 256, 2);
  cudaMemcpyAsync(host, device, 256 * sizeof(float), cudaMemcpyDeviceToHost, stream);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiateWithFlags(&executable, graph, 0);
  host[0] = 0;
  for (int round = 0; round < 100; ++round) cudaGraphLaunch(executable, stream);
#ifdef FIXED
  cudaStreamSynchronize(stream);
#endif
  printf("%f\n", host[0]); // expect: missing-wait // says: the host reads 'host' while cudaMemcpyAsync may still be writing it
}
