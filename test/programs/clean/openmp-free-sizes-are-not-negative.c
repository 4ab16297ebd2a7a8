// Rows would overlap only if the halo were negative.
void smooth(float *out, const float *in, int width, int height, int halo) {
#pragma omp target teams distribute parallel for collapse(2) // kernel: proved
  for (int y = halo; y < height - halo; ++y)
    for (int x = halo; x < width - halo; ++x) out[y * width + x] = in[y * width + x];
}

// Here the program says that it can be.
void smoothOrPad(float *out, const float *in, int width, int height, int halo) {
#pragma omp target teams distribute parallel for collapse(2) // provedIf: halo >= 0
  for (int y = halo; y < height - halo; ++y)
    for (int x = halo; x < width - halo; ++x)
      if (halo < 0 || x % 2) out[y * width + x] = in[x]; // possible: overlapping-write // says: unless halo >= 0
}

// So does a test that several of them pass only together.
void padOnly(float *out, const float *in, int width, int height, int left, int top) {
#pragma omp target teams distribute parallel for collapse(2) // provedIf: left >= 0
  for (int y = top; y < height - top; ++y)
    for (int x = left; x < width - left; ++x)
      if (left + top < 0) out[y * width + x] = in[x]; // possible: overlapping-write // says: unless left >= 0
}

// An offset limits no loop, and so is no size.
void append(float *values, int count, int gap) {
#pragma omp target teams distribute parallel for // provedIf: gap >= 0
  for (int i = 0; i < count; ++i) values[count + gap + i] = values[i]; // possible: read-write-race // says: unless gap >= 0
}
