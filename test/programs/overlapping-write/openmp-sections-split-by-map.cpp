// The sections' ranges share eight elements.
// Repaired: the sections write ranges that meet at the same cut.
#include <cstdio>
#include <map>
#include <string>

int main() {
  std::map<std::string, int> cut{{"low", 40}};
  cut["high"] = 32;
#ifdef FIXED
  cut.insert_or_assign("low", cut.at("high"));
#else
  cut.emplace("low", cut.at("high"));
#endif
  int low = cut["low"], high = cut["high"];
  int a[64];
#pragma omp target map(from : a)
#pragma omp parallel sections num_threads(2)
  {
#pragma omp section
    for (int i = 0; i < low; ++i) {
      a[i] = 1;
    }
#pragma omp section
    for (int i = high; i < 64; ++i) {
      a[i] = 2; // expect: overlapping-write
    }
  }
  printf("%d\n", a[35]);
}
