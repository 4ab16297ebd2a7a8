// A table of colours keeps neighbours out of one launch. A threshold on the values does not.
__global__ void relax(const int *colours, const float *errors, float *values, int colour) { // provedIf: distinct(colours)
  const int i = threadIdx.x + 1;
#ifdef FIXED
  if (colours[i] != colour) return;
#else
  if (errors[i] < 0.5f) return;
#endif
  values[i] = (values[i - 1] + values[i + 1]) / 2; // expect: read-write-race // possible: read-write-race
}

void run(const int *colours, const float *errors, float *values) {
  for (int colour = 0; colour < 2; ++colour) relax<<<1, 256>>>(colours, errors, values, colour);
}
