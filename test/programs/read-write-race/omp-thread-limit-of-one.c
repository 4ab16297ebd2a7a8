// With one thread in each team, the inner loop runs in order.
#ifdef FIXED
#define THREADS 1
#else
#define THREADS 2
#endif

void prefixSums(int *rows) {
#pragma omp target teams distribute thread_limit(THREADS) map(rows[:64 * 64])
  for (int row = 0; row < 64; ++row) {
#pragma omp parallel for
    for (int i = 1; i < 64; ++i) rows[row * 64 + i] += rows[row * 64 + i - 1]; // expect: read-write-race
  }
}
