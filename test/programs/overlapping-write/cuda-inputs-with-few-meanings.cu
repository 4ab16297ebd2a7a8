// An axis is one of those that the kernel lists, and a word holds at least one field.
__global__ void clearLine(float *cells, int side, int axis) { // provedIf: (axis == 0) || (axis == 1)
  const int line = blockIdx.x * blockDim.x + threadIdx.x;
  if (line >= side) return;
  int first = 0;
  if (axis == 0) first = line * side;
#ifdef FIXED
  if (axis == 1) first = line;
#else
  if (axis == 1) first = line / 2;
#endif
  cells[first] = line; // expect: overlapping-write // possible: overlapping-write
}

__global__ void keepFirstFields(const int *fields, int *words, int bits) { // provedIf: 32 / bits >= 1
  const int i = blockIdx.x * blockDim.x + threadIdx.x, perWord = 32 / bits;
  if (i % perWord == 0) words[i / perWord] = fields[i]; // possible: overlapping-write // says: unless 32 / bits >= 1
}

void run(float *cells, int side, int axis, const int *fields, int *words, int bits) {
  clearLine<<<(side + 63) / 64, 64>>>(cells, side, axis);
  keepFirstFields<<<8, 128>>>(fields, words, bits);
}
