// One link is changed in a mirror that never had the others.
#include <Kokkos_Core.hpp>

#include <cstdio>

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  const Kokkos::View<int *> next("next", 800), hops("hops", 800);
  Kokkos::parallel_for(800, KOKKOS_LAMBDA(int i) { next(i) = i + 1; });
  const auto mirror = Kokkos::create_mirror_view(next);
#ifdef FIXED
  Kokkos::deep_copy(mirror, next);
#endif
  mirror(799) = 1;
  Kokkos::deep_copy(next, mirror); // expect: missing-copy-back // says: clears a part of 'next'
  Kokkos::parallel_for(800, KOKKOS_LAMBDA(int i) { hops(i) = next(i) - i; });
  std::printf("%d\n", Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), hops)(7));
}
