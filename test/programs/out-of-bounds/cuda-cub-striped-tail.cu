// The last block's unguarded striped store writes a full tile past the 1100 elements.
// Repaired: both the load and the striped store are told how many items of the tile are valid.
#include <cub/block/block_load.cuh>
#include <cub/block/block_store.cuh>
constexpr int THREADS = 128, ITEMS = 4, TILE = THREADS * ITEMS;

__global__ void Increment(const int *in, int *out, int n) {
  using Load = cub::BlockLoad<int, THREADS, ITEMS, cub::BLOCK_LOAD_STRIPED>;
  __shared__ Load::TempStorage temp;
  const int base = blockIdx.x * TILE, valid = min(TILE, n - base);
  int items[ITEMS];
  Load(temp).Load(in + base, items, valid, 0);
  for (int &item : items) ++item;
#ifdef FIXED
  cub::StoreDirectStriped<THREADS>(threadIdx.x, out + base, items, valid);
#else
  cub::StoreDirectStriped<THREADS>(threadIdx.x, out + base, items); // expect: out-of-bounds
#endif
}

int main() {
  const int n = 1100;
  int *in, *out;
  cudaMalloc(&in, n * sizeof(int));
  cudaMalloc(&out, n * sizeof(int));
  cudaMemset(in, 0, n * sizeof(int));
  Increment<<<(n + TILE - 1) / TILE, THREADS>>>(in, out, n);
  cudaDeviceSynchronize();
  cudaFree(in);
  cudaFree(out);
}
