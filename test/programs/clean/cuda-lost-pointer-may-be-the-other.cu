// The table is too long to follow, so its entry may be the output as well.
__global__ void shift(const int *in, int *out) { out[threadIdx.x] = in[threadIdx.x + 1]; } // provedIf: its pointer arguments do not overlap
int main(int argc, char **) {
  int *levels[200], *result;
  for (int i = 0; i < 200; ++i) cudaMalloc(&levels[i], 65 * sizeof(int));
  cudaMalloc(&result, 65 * sizeof(int));
  shift<<<1, 64>>>(levels[argc], result);
}
