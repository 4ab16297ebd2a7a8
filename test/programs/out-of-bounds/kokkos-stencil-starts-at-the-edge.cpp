// The last iteration has no right neighbour.
#include <Kokkos_Core.hpp>
#include <cstdio>

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<double *> values("values", 500), slopes("slopes", 500);
#ifdef FIXED
  const int count = 499;
#else
  const int count = 500;
#endif
  Kokkos::parallel_for(count, KOKKOS_LAMBDA(int i) {
    slopes(i) = values(i + 1) - values(i); // expect: out-of-bounds
  });
}
