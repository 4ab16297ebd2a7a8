// The shards download in their destructors, and the table is printed before delete[] runs them.
// Repaired: delete[] runs each shard's download before the table is printed.
#include <cuda_runtime.h>
#include <stdio.h>
__global__ void Square(int *v) { v[threadIdx.x] *= v[threadIdx.x]; }

class CShard {
public:
  CShard() : m_pHost(NULL), m_pDev(NULL) {}
  ~CShard() {
    cudaMemcpy(m_pHost, m_pDev, 64 * sizeof(int), cudaMemcpyDeviceToHost);
    cudaFree(m_pDev);
  }
  void Attach(int *pHost) {
    m_pHost = pHost;
    cudaMalloc((void **)&m_pDev, 64 * sizeof(int));
    cudaMemcpy(m_pDev, pHost, 64 * sizeof(int), cudaMemcpyHostToDevice);
  }
  void Run() { Square<<<1, 64>>>(m_pDev); }
private:
  int *m_pHost, *m_pDev;
};

int main() {
  int table[192];
  for (int i = 0; i < 192; i++) table[i] = i;
  CShard *pShards = new CShard[3];
  for (int s = 0; s < 3; s++) {
    pShards[s].Attach(table + 64 * s);
    pShards[s].Run();
  }
#ifdef FIXED
  delete[] pShards;
#endif
  for (int i = 0; i < 192; i++) printf("%d squared is %d\n", i, table[i]); // expect: missing-copy-back
#ifndef FIXED
  delete[] pShards;
#endif
  return 0;
}
