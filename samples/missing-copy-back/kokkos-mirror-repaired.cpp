// The result is copied to the mirror before it is read.
#include <Kokkos_Core.hpp>
#include <cstdio>

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<int *> squares("squares", 1000);
  auto mirror = Kokkos::create_mirror_view(squares);
  Kokkos::parallel_for("square", 1000, KOKKOS_LAMBDA(int i) { squares(i) = i * i; });
  Kokkos::deep_copy(mirror, squares);
  std::printf("%d\n", mirror(999));
}
