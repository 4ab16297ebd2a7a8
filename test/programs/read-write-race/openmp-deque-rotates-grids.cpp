// The front is pushed but the back is not the other grid.
// Repaired: the deque rotates two distinct grids.
#include <cstdio>
#include <vector>
#include <deque>

int main() {
  std::vector<int> a(64, 1), b(64, 1);
  std::deque<int *> grids{a.data(), b.data()};
  for (int step = 0; step < 3; ++step) {
    int *from = grids.front(), *to = grids.back();
#pragma omp target teams distribute parallel for map(tofrom : from [0:64], to [0:64])
    for (int i = 1; i < 63; ++i) {
      to[i] = from[i - 1] + from[i + 1]; // expect: read-write-race
    }
    grids.push_front(to);
#ifdef FIXED
    grids.pop_back();
#endif
  }
  printf("%d\n", a[5]);
}
