#include <Kokkos_Core.hpp>
#include <cstdio>
int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  const Kokkos::View<int *> weights("weights", 64);
  const auto mirror = Kokkos::create_mirror_view(weights);
  for (int i = 0; i < 64; ++i) mirror(i) = i;
  int sum = 0;
  Kokkos::deep_copy(weights, mirror); //+
  Kokkos::parallel_reduce(64, KOKKOS_LAMBDA(int i, int &part) { part += weights(i); }, sum);
  std::printf("%d\n", sum);
}
