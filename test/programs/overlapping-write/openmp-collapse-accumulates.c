// Collapsing the innermost loop too makes its iterations meet in one element.
enum { N = 48 };
float a[N][N], b[N][N], c[N][N];

int main(void) {
#ifdef FIXED
#pragma omp target teams loop collapse(2) // kernel: proved
#else
#pragma omp target teams loop collapse(3) // kernel: not-analysed
#endif
  for (int i = 0; i < N; ++i)
    for (int j = 0; j < N; ++j)
      for (int k = 0; k < N; ++k) c[i][j] += a[i][k] * b[k][j]; // expect: overlapping-write|read-write-race
  return c[1][1] != 0;
}
