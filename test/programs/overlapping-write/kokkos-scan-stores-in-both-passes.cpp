// Only the final pass of a scan has the whole prefix, and every kept item needs a place of its own.
#include <Kokkos_Core.hpp>
#include <cstdio>

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<int *> kept("kept", 3000);
  Kokkos::parallel_scan(3000, KOKKOS_LAMBDA(int i, int &place, bool isFinal) {
    if (i % 3 != 0) return;
#ifdef FIXED
    if (isFinal) kept(place) = i;
#else
    kept(place) = i; // expect: overlapping-write
#endif
    ++place;
  });
}
