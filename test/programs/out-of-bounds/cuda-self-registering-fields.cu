// Three global objects register fields before main, but the allocation has room for two.
// Repaired: the allocation is sized by the count that the global constructors left.
#include <cuda_runtime.h>
namespace sim {
int fieldCount = 0;
struct Field {
  int slot;
  Field() : slot(fieldCount++) {}
};
Field density, pressure, energy;
constexpr int kCells = 512;
__global__ void reset(float *state, int slot, float value) {
  int cell = blockIdx.x * blockDim.x + threadIdx.x;
  state[slot * kCells + cell] = value; // expect: out-of-bounds
}
} // namespace sim

int main() {
  using namespace sim;
  float *state = nullptr;
#ifdef FIXED
  cudaMalloc(&state, sizeof(float) * kCells * fieldCount);
#else
  cudaMalloc(&state, sizeof(float) * kCells * 2);
#endif
  reset<<<kCells / 128, 128>>>(state, density.slot, 1.0f);
  reset<<<kCells / 128, 128>>>(state, pressure.slot, 0.4f);
  reset<<<kCells / 128, 128>>>(state, energy.slot, 2.5f);
  cudaDeviceSynchronize();
  cudaFree(state);
}
