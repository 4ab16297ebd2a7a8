// The product goes to a view on the device.
#include <Kokkos_Core.hpp>
#include <KokkosBlas1_dot.hpp>
#include <KokkosBlas1_fill.hpp>

#include <cstdio>

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  const Kokkos::View<double *> x("x", 100);
  const Kokkos::View<double> product("product");
  const auto mirror = Kokkos::create_mirror_view(product);
  KokkosBlas::fill(x, 2.0);
  KokkosBlas::dot(product, x, x);
  Kokkos::fence();
#ifdef FIXED
  Kokkos::deep_copy(mirror, product);
#endif
  std::printf("%f\n", mirror()); // expect: missing-copy-back
}
