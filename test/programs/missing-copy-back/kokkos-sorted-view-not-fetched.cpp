// The view is sorted, and its mirror stays as it was.
#include <Kokkos_Core.hpp>
#include <Kokkos_Sort.hpp>
#include <cstdio>

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<int *> keys("keys", 300);
  const auto mirror = Kokkos::create_mirror_view(keys);
  Kokkos::parallel_for(300, KOKKOS_LAMBDA(int i) { keys(i) = i * 37 % 300; });
  Kokkos::sort(keys);
#ifdef FIXED
  Kokkos::deep_copy(mirror, keys);
#endif
  std::printf("%d\n", mirror(0)); // expect: missing-copy-back
}
