// The view gets its values from one mirror, and another is read as if it had them.
#include <Kokkos_Core.hpp>

#include <cstdio>

static void number(const Kokkos::View<int *> &corners) {
  const auto mirror = Kokkos::create_mirror_view(corners);
  for (int i = 0; i < 800; ++i) mirror(i) = i;
  Kokkos::deep_copy(corners, mirror);
}

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  const Kokkos::View<int *> corners("corners", 800);
  number(corners);
  const auto again = Kokkos::create_mirror_view(corners);
#ifdef FIXED
  Kokkos::deep_copy(again, corners);
#endif
  std::printf("%d\n", again(5)); // expect: missing-copy-back
}
