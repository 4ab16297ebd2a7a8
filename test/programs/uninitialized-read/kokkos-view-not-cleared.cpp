// A view starts as zeros unless its allocation says otherwise.
#include <Kokkos_Core.hpp>
#include <cstdio>

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
#ifdef FIXED
  Kokkos::View<int *> totals("totals", 200);
#else
  Kokkos::View<int *> totals(Kokkos::view_alloc(Kokkos::WithoutInitializing, "totals"), 200);
#endif
  Kokkos::parallel_for(200, KOKKOS_LAMBDA(int i) { totals(i) += i; }); // expect: uninitialized-read
  std::printf("%d\n", Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), totals)(3));
}
