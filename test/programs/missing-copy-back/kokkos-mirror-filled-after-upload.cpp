// The weights change on the host after they were copied.
#include <Kokkos_Core.hpp>
#include <cstdio>

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<float *> weights("weights", 256);
  const auto mirror = Kokkos::create_mirror_view(weights);
  Kokkos::deep_copy(weights, mirror);
  for (int i = 0; i < 256; ++i) mirror(i) = 1.0f / (i + 1); // expect: missing-copy-back
#ifdef FIXED
  Kokkos::deep_copy(weights, mirror);
#endif
  float total = 0;
  Kokkos::parallel_reduce(256, KOKKOS_LAMBDA(int i, float &sum) { sum += weights(i); }, total);
  std::printf("%f\n", total);
}
