// std::transform reads the host's prices inside the data region, before the device's changes come
// back.
// Repaired: target update brings the prices back before std::transform reads them.
#include <algorithm>
#include <iostream>
#include <iterator>
#include <vector>

int main() {
  constexpr int n = 300;
  std::vector<double> prices(n, 9.5);
  std::vector<long> cents;
  double *p = prices.data();
#pragma omp target data map(tofrom : p[0 : n])
  {
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; ++i) p[i] *= 1.2;
#ifdef FIXED
#pragma omp target update from(p[0 : n])
#endif
    std::transform(prices.cbegin(), prices.cend(), std::back_inserter(cents), [](double x) { return long(x * 100); }); // expect: missing-copy-back
  }
  std::copy(cents.begin(), cents.end(), std::ostream_iterator<long>(std::cout, " "));
}
