// Correct uses of data-sharing, atomics and schedules.
#include <omp.h>

void compact(const int *in, int *out, int n) {
  int count = 0;
#pragma omp target teams distribute parallel for map(to : in[ : n]) map(tofrom : out[ : n], count) // kernel: proved
  for (int i = 0; i < n; ++i) {
    if (in[i] <= 0) continue;
    int slot;
#pragma omp atomic capture
    slot = count++;
    out[slot] = in[i];
  }
}

void compact_in_one_team(const int *in, int *out, int n) {
  int count = 0;
#pragma omp target parallel for map(to : in[ : n]) map(tofrom : out[ : n], count) // kernel: inconclusive
  for (int i = 0; i < n; ++i) {
    int slot;
#pragma omp critical
    slot = count++;
    out[slot] = in[i]; // possible: overlapping-write // says: if values that were not followed allow it
  }
}

int histogram(const unsigned char *in, int *bins, int n) {
  int last, j = 0;
#pragma omp target parallel for reduction(+ : bins[ : 256]) lastprivate(last) linear(j : 2) map(to : in[ : 2 * n]) // kernel: proved
  for (int i = 0; i < n; ++i) {
    last = in[j];
    bins[last]++;
    j += 2;
  }
  return last;
}

void pairs(const float *in, float *out, int n) {
#pragma omp target parallel for schedule(static, 2) map(to : in[ : n]) map(tofrom : out[ : n / 2 + 1]) // kernel: proved
  for (int i = 0; i < n; ++i) out[i / 2] += in[i];
}

void triangle(float *m, int n) {
#pragma omp target teams distribute parallel for collapse(2) map(tofrom : m[ : n * n]) // kernel: proved
  for (int i = 0; i < n; ++i)
    for (int j = 0; j <= i; ++j) m[i * n + j] = 0;
}

void per_thread(const float *in, float *partial, int n) {
#pragma omp target parallel for num_threads(16) map(to : in[ : n]) map(tofrom : partial[ : 16]) // kernel: proved
  for (int i = 0; i < n; ++i) partial[omp_get_thread_num()] += in[i];
}

void steps(float *a, float *b, int n, int count) {
#pragma omp target map(tofrom : a[ : n], b[ : n]) // kernel: proved
  for (int step = 0; step < count; ++step) {
    a[0] = step;
#pragma omp parallel for
    for (int i = 1; i < n; ++i) b[i] = a[i - 1];
#pragma omp parallel for simd
    for (int i = 1; i < n; ++i) a[i] = b[i] / 2;
  }
}

void tiles(const float *in, float *out, int rows) {
#pragma omp target teams num_teams(4) thread_limit(32) map(to : in[ : rows * 32]) map(from : out[ : rows * 32]) // kernel: proved
  {
    float tile[32];
#pragma omp distribute
    for (int r = 0; r < rows; ++r) {
#pragma omp parallel for
      for (int c = 0; c < 32; ++c) tile[c] = in[r * 32 + c] + omp_get_team_num();
#pragma omp parallel for
      for (int c = 0; c < 32; ++c) out[r * 32 + c] = tile[31 - c];
    }
  }
}

void locked(int *count) {
#pragma omp target map(tofrom : count[ : 1]) // kernel: inconclusive
  {
    omp_lock_t lock;
#pragma omp parallel
    {
      omp_set_lock(&lock);
      ++*count; // possible: overlapping-write|read-write-race // says: if code that was not followed allows it
      omp_unset_lock(&lock);
    }
  }
}
