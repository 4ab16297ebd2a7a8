int main(void) {
  long total = 0;
#pragma omp target map(tofrom : total) // kernel: proved
#ifdef FIXED
#pragma omp teams reduction(+ : total)
#else
#pragma omp teams
#endif
#pragma omp distribute parallel for reduction(+ : total) // expect: overlapping-write|read-write-race
  for (int i = 0; i < 1000; ++i) total += i;
  return total != 499500;
}
