// A second owner keeps the mapping, so nothing is copied back yet.
// Repaired: the last owner's destructor copies the data back.
#include <cstdio>
#include <vector>
#include <list>

struct Mapping {
  int *p;
  explicit Mapping(int *q) : p(q) {
#pragma omp target enter data map(to : q [0:64])
  }
  ~Mapping() {
    int *q = p;
#pragma omp target exit data map(from : q [0:64])
  }
};

int main() {
  std::vector<int> v(64, 1);
  int *p = v.data();
  std::list<Mapping> owners;
  owners.emplace_back(p);
  owners.emplace_back(p);
#pragma omp target teams distribute parallel for
  for (int i = 0; i < 64; ++i) p[i] += i;
#ifdef FIXED
  owners.clear();
#else
  owners.pop_back();
#endif
  printf("%d\n", v[5]); // expect: missing-copy-back // says: the host reads 'v', but what kernel 'main' wrote was not copied back to it
}
