// The event is recorded on the stream named download, so the kernel does not wait for the upload.
// Repaired: the event is recorded on the stream named upload, and the compute stream waits for it.
#include <cuda_runtime.h>
#include <map>
#include <string>
__global__ void negate(int *v) { v[blockIdx.x * 100 + threadIdx.x] *= -1; }

int main() {
  std::map<std::string, cudaStream_t> lanes;
  for (const char *name : {"upload", "compute", "download"})
    cudaStreamCreateWithFlags(&lanes[name], cudaStreamNonBlocking);
  int *h, *d;
  cudaMallocHost(&h, 800 * sizeof(int));
  cudaMalloc(&d, 800 * sizeof(int));
  for (int i = 0; i < 800; ++i) h[i] = i;
  cudaEvent_t arrived;
  cudaEventCreate(&arrived);
  cudaMemcpyAsync(d, h, 800 * sizeof(int), cudaMemcpyHostToDevice, lanes["upload"]);
#ifdef FIXED
  cudaEventRecord(arrived, lanes.at("upload"));
#else
  cudaEventRecord(arrived, lanes.at("download"));
#endif
  cudaStreamWaitEvent(lanes.at("compute"), arrived);
  negate<<<8, 100, 0, lanes["compute"]>>>(d); // expect: stream-race // says: kernel 'negate' reads 'd' while cudaMemcpyAsync may still be writing it
  for (auto &[name, stream] : lanes) {
    cudaStreamSynchronize(stream);
    cudaStreamDestroy(stream);
  }
  cudaFree(d);
  cudaFreeHost(h);
}
