// Correct: the two buffers change places in each step, through a table whose index is not known.
#include <utility>

int deviceOfThisThread();

__global__ void smooth(float *next, const float *last) { // kernel: inconclusive
  const int i = threadIdx.x + 1;
  next[i] = last[i - 1] + last[i + 1]; // possible: read-write-race // says: if the two pointers are the same
}

template <int Devices> void relax(int steps) {
  float *next[Devices];
  float *last;
  const int device = deviceOfThisThread();
  cudaMalloc(&last, 66 * sizeof(float));
  cudaMalloc(next + device, 66 * sizeof(float));
  cudaMemset(last, 0, 66 * sizeof(float));
  cudaMemset(next[device], 0, 66 * sizeof(float));
  for (int step = 0; step < steps; ++step) {
    smooth<<<1, 64>>>(next[device], last);
    std::swap(next[device], last);
  }
}

void run(int steps) {
  relax<8>(steps);
  relax<64>(steps);
}

int currentSide();

void alternate() {
  float *sides[2];
  for (float *&side : sides) {
    cudaMalloc(&side, 66 * sizeof(float));
    cudaMemset(side, 0, 66 * sizeof(float));
  }
  const int current = currentSide();
  smooth<<<1, 64>>>(sides[1 - current], sides[current]);
}
