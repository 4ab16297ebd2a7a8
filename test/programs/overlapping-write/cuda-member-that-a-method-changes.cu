// The constructor's width would be safe, but a caller can set another.
__global__ void mark(int *cells) { // unproved: after resize()
  cells[blockIdx.x * 32 + threadIdx.x] = threadIdx.x;
}

class Board {
public:
  Board() : width_(32) {}
#ifndef FIXED
  void resize(int width) { width_ = width; }
#endif
  void markAll(int *cells) { mark<<<4, width_>>>(cells); }

private:
  int width_;
};
