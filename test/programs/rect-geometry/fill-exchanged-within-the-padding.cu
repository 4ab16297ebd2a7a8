// The exchanged region fits the padded rows, so the call succeeds.
#include <cstdlib>

int main(int, char **argv) {
  const int columns = std::atoi(argv[1]), rows = std::atoi(argv[2]);
  int *device;
  size_t pitch;
  cudaMallocPitch(&device, &pitch, columns * sizeof(int), rows);
#ifdef FIXED
  cudaMemset2D(device, pitch, 0, columns * sizeof(int), rows);
#else
  cudaMemset2D(device, pitch, 0, rows * sizeof(int), columns); // expect: rect-geometry // says: pass region {9472 bytes
#endif
}
