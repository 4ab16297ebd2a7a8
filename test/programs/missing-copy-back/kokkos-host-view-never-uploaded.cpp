// The list is made in a view of the host that is no mirror.
#include <Kokkos_Core.hpp>

#include <cstdio>
#include <cstdlib>

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  const int n = std::atoi(argv[1]);
  const Kokkos::View<int *> list("list", n), gaps("gaps", n);
  const Kokkos::View<int *, Kokkos::HostSpace> drawn("drawn", n);
  for (int i = 0; i < n; ++i) drawn(i) = std::rand() % n;
#ifdef FIXED
  Kokkos::deep_copy(list, drawn);
#endif
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { gaps(i) = list(i) - i; }); // expect: missing-copy-back // says: only ever holds zeros
  std::printf("%d\n", Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), gaps)(0));
}
