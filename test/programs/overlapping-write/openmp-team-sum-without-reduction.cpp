// A variable of a team is shared by the threads of its inner loop.
#include <vector>

template <typename T> void rowSums(const T *m, T *sums, int rows, int columns) {
#pragma omp target teams distribute map(to : m[0 : rows * columns]) map(from : sums[0 : rows]) // kernel: proved
  for (int r = 0; r < rows; ++r) {
    T sum = 0;
#ifdef FIXED
#pragma omp parallel for reduction(+ : sum)
#else
#pragma omp parallel for
#endif
    for (int c = 0; c < columns; ++c) sum += m[r * columns + c]; // expect: overlapping-write|read-write-race
    sums[r] = sum;
  }
}

int main() {
  std::vector<double> m(30 * 50, 1.0), sums(30);
  rowSums(m.data(), sums.data(), 30, 50);
  return sums[29] != 50;
}
