// A critical section excludes only the threads of one team.
int main(void) {
  int count = 0;
#pragma omp target teams distribute parallel for num_teams(8) map(tofrom : count) // kernel: proved
  for (int i = 0; i < 4096; ++i) {
#ifdef FIXED
#pragma omp atomic
#else
#pragma omp critical
#endif
    count++; // expect: overlapping-write|read-write-race
  }
  return count != 4096;
}
