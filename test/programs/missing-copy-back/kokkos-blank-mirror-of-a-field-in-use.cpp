// Later kernels use the field, but nothing ever reaches its mirror.
#include <Kokkos_Core.hpp>
#include <cstdio>

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<double *> field("field", 200);
  const auto mirror = Kokkos::create_mirror_view(field);
  Kokkos::parallel_for(200, KOKKOS_LAMBDA(int i) { field(i) = i; });
  double energy = 0;
  Kokkos::parallel_reduce(200, KOKKOS_LAMBDA(int i, double &sum) { sum += field(i); }, energy);
#ifdef FIXED
  Kokkos::deep_copy(mirror, field);
#endif
  std::printf("%f %f\n", energy, mirror(100)); // expect: missing-copy-back
}
