// A reduction blocks only if its result goes to the host.
#include <Kokkos_Core.hpp>
#include <cstdio>

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<double, Kokkos::SharedSpace> total("total");
  Kokkos::parallel_reduce(4096, KOKKOS_LAMBDA(int i, double &sum) { sum += i; }, total);
#ifdef FIXED
  Kokkos::DefaultExecutionSpace().fence();
#endif
  std::printf("%f\n", total()); // expect: missing-wait
}
