// The call is valid, and copies a quarter of each row.
#define COLUMNS 64
#define ROWS 48

int main() {
  static float host[ROWS * COLUMNS];
  float *device;
  size_t pitch;
  cudaMallocPitch(&device, &pitch, COLUMNS * sizeof(float), ROWS);
#ifdef FIXED
  const size_t width = COLUMNS * sizeof(float);
#else
  const size_t width = COLUMNS;
#endif
  cudaMemcpy2D(device, pitch, host, COLUMNS * sizeof(float), width, ROWS, cudaMemcpyHostToDevice); // expect: rect-geometry
}
