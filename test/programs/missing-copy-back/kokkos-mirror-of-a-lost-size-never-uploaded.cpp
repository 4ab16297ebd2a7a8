// The size is not followed, and the host also has a use for the weights that it makes.
#include <Kokkos_Core.hpp>

#include <cstdio>

int countOf(const char *path);

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  const int n = countOf(argv[1]);
  const Kokkos::View<double *> weights("weights", n);
  const auto mirror = Kokkos::create_mirror_view(weights);
  double total = 0;
  for (int i = 0; i < n; ++i) total += mirror(i) = 1.0 / (i + 1);
  std::printf("%f\n", mirror(0) / total);
#ifdef FIXED
  Kokkos::deep_copy(weights, mirror);
#endif
  double sum = 0;
  Kokkos::parallel_reduce( // expect: missing-copy-back // says: what the host wrote to
      n, KOKKOS_LAMBDA(int i, double &part) { part += weights(i); }, sum);
  std::printf("%f\n", sum);
}
