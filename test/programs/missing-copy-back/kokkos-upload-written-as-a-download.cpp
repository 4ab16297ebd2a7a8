// A kernel of the host fills the mirror, and the copy has its arguments exchanged.
#include <Kokkos_Core.hpp>

#include <cstdio>

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  const Kokkos::View<int *> keys("keys", 500), doubled("doubled", 500);
  const auto mirror = Kokkos::create_mirror_view(keys);
  Kokkos::parallel_for(Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>(0, 500),
                       [=](int i) { mirror(i) = i + 1; });
#ifdef FIXED
  Kokkos::deep_copy(keys, mirror);
#else
  Kokkos::deep_copy(mirror, keys);
#endif
  Kokkos::parallel_for(500, KOKKOS_LAMBDA(int i) { doubled(i) = 2 * keys(i); }); // expect: missing-copy-back
  std::printf("%d\n", Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), doubled)(7));
}
