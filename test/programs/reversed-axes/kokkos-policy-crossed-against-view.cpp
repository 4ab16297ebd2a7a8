// The bounds of the policy come in the order of the subscripts.
#include <Kokkos_Core.hpp>
#include <cstdio>

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  const int rows = 120, columns = 80;
  Kokkos::View<float **> image("image", rows, columns);
#ifdef FIXED
  const Kokkos::MDRangePolicy<Kokkos::Rank<2>> policy({0, 0}, {rows, columns});
#else
  const Kokkos::MDRangePolicy<Kokkos::Rank<2>> policy({0, 0}, {columns, rows});
#endif
  Kokkos::parallel_for(policy, KOKKOS_LAMBDA(int y, int x) {
    image(y, x) = x + y; // expect: reversed-axes
  });
}
