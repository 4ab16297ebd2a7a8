// Each iteration takes a window of the view, one element too wide.
#include <Kokkos_Core.hpp>
#include <cstdio>

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<int *> cells("cells", 801);
  Kokkos::parallel_for(100, KOKKOS_LAMBDA(int i) {
#ifdef FIXED
    const auto window = Kokkos::subview(cells, Kokkos::make_pair(8 * i, 8 * i + 8));
#else
    const auto window = Kokkos::subview(cells, Kokkos::make_pair(8 * i, 8 * i + 9));
#endif
    for (int j = 0; j < window.extent_int(0); ++j) window(j) = i; // expect: overlapping-write
  });
}
