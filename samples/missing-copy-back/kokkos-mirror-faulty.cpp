// The mirror is read with no deep_copy, which works only in a build for the host.
#include <Kokkos_Core.hpp>
#include <cstdio>

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<int *> squares("squares", 1000);
  auto mirror = Kokkos::create_mirror_view(squares);
  Kokkos::parallel_for("square", 1000, KOKKOS_LAMBDA(int i) { squares(i) = i * i; });
  Kokkos::fence();
  std::printf("%d\n", mirror(999));
}
