// The parser makes the matrix square and refuses a ragged length, so neither is a free size.
#include <cstdlib>
#include <cstring>

__global__ void transpose(float *out, const float *in, int rows, int columns) { // provedIf: columns >= rows
  const int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
  if (x < columns && y < rows) out[x * columns + y] = in[y * columns + x]; // possible: overlapping-write
}
__global__ void clear(float *out) { out[blockIdx.x * 64 + threadIdx.x] = 0; }

int main(int argc, char **argv) {
  int rows = 64, columns = 64, length = 640;
  for (int i = 1; i < argc; ++i) {
    if (!strcmp(argv[i], "-s")) rows = columns = atoi(argv[++i]);
    if (!strcmp(argv[i], "-n") && (length = atoi(argv[++i])) % 64 != 0) return 1;
  }
  float *in, *out, *line;
  cudaMalloc(&in, rows * columns * sizeof(float));
  cudaMalloc(&out, rows * columns * sizeof(float));
  cudaMalloc(&line, length * sizeof(float));
  cudaMemset(in, 0, rows * columns * sizeof(float));
  transpose<<<dim3((columns + 15) / 16, (rows + 15) / 16), dim3(16, 16)>>>(out, in, rows, columns);
  clear<<<(length + 63) / 64, 64>>>(line);
}
