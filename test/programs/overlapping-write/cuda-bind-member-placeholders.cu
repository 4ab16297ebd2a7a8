// The placeholders swap the pitch and the width.
// Repaired: the placeholders reorder the pitch and the width as the member wants.
#include "../cuda_setup.h"
#include <functional>

__global__ void rows(int *p, int pitch) {
  p[blockIdx.x * pitch + threadIdx.x] = blockIdx.x; // expect: overlapping-write
}

struct Image {
  int *d = zeros(256);
  void paint(int width, int pitch) { rows<<<4, width>>>(d, pitch); }
};

int main() {
  using namespace std::placeholders;
  Image image;
#ifdef FIXED
  auto byPitch = std::bind(&Image::paint, &image, _2, _1);
#else
  auto byPitch = std::bind(&Image::paint, &image, _1, _2);
#endif
  byPitch(64, 48);
  cudaDeviceSynchronize();
}
