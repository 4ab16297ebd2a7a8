// The most derived class default-constructs the virtual base, so the storage has 256 elements and
// not 1024.
// Repaired: the most derived class passes the size to the virtual base itself.
#include <cuda_runtime.h>
__global__ void paint(unsigned *px, unsigned colour) {
  px[blockIdx.x * blockDim.x + threadIdx.x] = colour; // expect: out-of-bounds
}
struct Storage {
  unsigned *px = nullptr;
  explicit Storage(int n = 256) { cudaMalloc(&px, n * sizeof(unsigned)); }
  virtual ~Storage() { cudaFree(px); }
};
struct Paintable : virtual Storage {
  int count;
  explicit Paintable(int n) : Storage(n), count(n) {}
  void fill(unsigned colour) { paint<<<count / 256, 256>>>(px, colour); }
};
struct Presentable : virtual Storage {
  void present() { cudaDeviceSynchronize(); }
};
struct Canvas : Paintable, Presentable {
#ifdef FIXED
  explicit Canvas(int n) : Storage(n), Paintable(n) {}
#else
  explicit Canvas(int n) : Paintable(n) {}
#endif
};

int main() {
  Canvas canvas(1024);
  canvas.fill(0xff00ff00u);
  canvas.present();
}
