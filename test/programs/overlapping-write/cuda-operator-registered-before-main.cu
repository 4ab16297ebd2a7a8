// Whoever looks the function up may pass any sizes, and not only 1.
void (*operators[8])(int *, int, int);

__global__ void number(int *out, int columns) {
#ifdef FIXED
  out[blockIdx.y * columns + blockIdx.x] = blockIdx.y;
#else
  out[blockIdx.x] = blockIdx.y; // expect: overlapping-write
#endif
}
void numberRows(int *out, int rows, int columns) { number<<<dim3(columns, rows), 1>>>(out, columns); }

static struct Registration {
  Registration() { operators[3] = numberRows; }
} registration;
