// A library's class. Its method launches over more cells than its constructor allocates.
__global__ void wipe(float *cells, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) cells[i] = 0; // expect: out-of-bounds
}

class Line {
public:
  explicit Line(int cells) : count_(cells) { cudaMalloc(&cells_, cells * sizeof(float)); }
  void clear() {
#ifdef FIXED
    wipe<<<(count_ + 255) / 256, 256>>>(cells_, count_);
#else
    wipe<<<(2 * count_ + 255) / 256, 256>>>(cells_, 2 * count_);
#endif
  }

private:
  int count_;
  float *cells_;
};
