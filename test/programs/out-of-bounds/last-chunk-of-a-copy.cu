// The last chunk is as long as the others, though fewer elements are left.
#include <algorithm>
#include <cstdlib>

int main() {
  const int total = 100000, chunk = 768;
  int *host = static_cast<int *>(std::calloc(total, sizeof(int))), *device;
  cudaMalloc(&device, total * sizeof(int));
  for (int done = 0; done < total; done += chunk) {
#ifdef FIXED
    const int count = std::min(chunk, total - done);
#else
    const int count = chunk;
#endif
    cudaMemcpy(device + done, host + done, count * sizeof(int), cudaMemcpyHostToDevice); // expect: out-of-bounds
  }
}
