// A mirror is other memory than its view, though not in a build for the host.
#include <Kokkos_Core.hpp>
#include <cstdio>

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<double *> heights("heights", 1000);
  const auto mirror = Kokkos::create_mirror_view(heights);
  Kokkos::parallel_for(1000, KOKKOS_LAMBDA(int i) { heights(i) = 0.5 * i; });
#ifdef FIXED
  Kokkos::deep_copy(mirror, heights);
#else
  Kokkos::fence();
#endif
  std::printf("%f\n", mirror(999)); // expect: missing-copy-back // says: Kokkos::deep_copy
}
