int main(void) {
  int scale, v[256];
#pragma omp target parallel map(from : v) map(alloc : scale) // kernel: proved
  {
#ifdef FIXED
#pragma omp single
#else
#pragma omp master
#endif
    scale = 3;
#pragma omp for
    for (int i = 0; i < 256; ++i) v[i] = i * scale; // expect: read-write-race
  }
  return v[1];
}
