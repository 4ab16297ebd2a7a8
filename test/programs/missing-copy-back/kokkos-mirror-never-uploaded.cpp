// The kernel sums the zeros that the view started as.
#include <Kokkos_Core.hpp>
#include <cstdio>

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<float **> weights("weights", 40, 30);
  const auto mirror = Kokkos::create_mirror_view(weights);
  for (int y = 0; y < 40; ++y)
    for (int x = 0; x < 30; ++x) mirror(y, x) = x + y; // expect: missing-copy-back
#ifdef FIXED
  Kokkos::deep_copy(weights, mirror);
#endif
  float total = 0;
  Kokkos::parallel_reduce(40, KOKKOS_LAMBDA(int y, float &sum) { sum += weights(y, 3); }, total);
  std::printf("%f\n", total);
}
