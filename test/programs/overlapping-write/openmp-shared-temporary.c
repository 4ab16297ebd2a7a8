// A scalar from outside is copied once for the region, and its threads share that copy.
void squares(const float *in, float *out, int n) {
  float t;
  int i;
#ifdef FIXED
#pragma omp target teams distribute parallel for map(to : in[ : n]) map(from : out[ : n]) private(t) // kernel: proved
#else
#pragma omp target teams distribute parallel for map(to : in[ : n]) map(from : out[ : n]) // kernel: not-analysed
#endif
  for (i = 0; i < n; ++i) {
    t = in[i] + 1; // expect: overlapping-write|read-write-race
    out[i] = t * t;
  }
}
