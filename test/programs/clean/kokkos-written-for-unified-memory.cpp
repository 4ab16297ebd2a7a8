// Correct in the only builds that can run it, since the host stores straight into a view.
#include <Kokkos_Core.hpp>

#include <cstdio>

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  const Kokkos::View<double *> bounds("bounds", 2), field("field", 300), scaled("scaled", 300);
  bounds(1) = 2;
  const auto mirror = Kokkos::create_mirror_view(field);
  for (int i = 0; i < 300; ++i) mirror(i) = i;
  Kokkos::parallel_for(300, KOKKOS_LAMBDA(int i) { scaled(i) = bounds(1) * field(i); }); // possible: missing-copy-back // says: memory of its own
  Kokkos::fence();
  std::printf("%f\n", scaled(7));
}
