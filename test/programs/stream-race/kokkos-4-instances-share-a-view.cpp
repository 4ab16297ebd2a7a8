// Each instance has a stream of its own.
#include <Kokkos_Core.hpp>
#include <cstdio>

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  const auto spaces = Kokkos::Experimental::partition_space(Kokkos::DefaultExecutionSpace(), 1, 1);
  Kokkos::View<float *> in("in", 2048), out("out", 2048);
  Kokkos::parallel_for(Kokkos::RangePolicy<>(spaces[0], 0, 2048), KOKKOS_LAMBDA(int i) { in(i) = i; }); // expect: stream-race
#ifdef FIXED
  spaces[0].fence();
#endif
  Kokkos::parallel_for(Kokkos::RangePolicy<>(spaces[1], 0, 2048), KOKKOS_LAMBDA(int i) { out(i) = 2 * in(i); });
  const auto result = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), out);
  std::printf("%f\n", result(1));
}
