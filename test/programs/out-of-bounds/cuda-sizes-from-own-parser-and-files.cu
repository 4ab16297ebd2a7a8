// Each size is the user's choice, so each grid that is rounded up needs a test in its kernel.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>

#ifdef FIXED
#define IF_WITHIN(i, n) if (i < n)
#else
#define IF_WITHIN(i, n)
#endif

__global__ void fromOption(int *out, int n) {
  const int i = blockIdx.x * 64 + threadIdx.x;
  IF_WITHIN(i, n) out[i] = i; // expect: out-of-bounds
}
__global__ void fromScan(int *out, int n) {
  const int i = blockIdx.x * 64 + threadIdx.x;
  IF_WITHIN(i, n) out[i] = i; // expect: out-of-bounds
}
__global__ void fromStream(int *out, int n) {
  const int i = blockIdx.x * 64 + threadIdx.x;
  IF_WITHIN(i, n) out[i] = i; // expect: out-of-bounds
}

static int *array(int n) {
  int *out;
  cudaMalloc(&out, n * sizeof(int));
  return out;
}

int main(int argc, char **argv) {
  int cells = 1000, rows, columns;
  for (int i = 1; i < argc; ++i)
    if (!strcmp(argv[i], "-n")) cells = atoi(argv[++i]);
  fromOption<<<(cells + 63) / 64, 64>>>(array(cells), cells);
  if (scanf("%d", &rows) != 1) return 1;
  fromScan<<<(rows + 63) / 64, 64>>>(array(rows), rows);
  std::ifstream file("columns.txt");
  file >> columns;
  fromStream<<<(columns + 63) / 64, 64>>>(array(columns), columns);
}
