// No GPU can run a kernel on plain memory, so the fence that one would need is not missed for certain.
// A pointer that is captured unset is no result.
#include <Kokkos_Core.hpp>
#include <cstdio>

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<double *> work("work", 100);
  double *sums = new double[100];
  Kokkos::parallel_for(100, KOKKOS_LAMBDA(int i) { work(i) = i; });
  double *unset;
  Kokkos::parallel_for(100, KOKKOS_LAMBDA(int i) { sums[i] = i > 100 ? unset[i] : work(i); });
  std::printf("%f\n", sums[5]); // possible: missing-wait
}
