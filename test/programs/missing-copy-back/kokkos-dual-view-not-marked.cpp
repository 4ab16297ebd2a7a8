// sync copies only what modify has marked.
#include <Kokkos_Core.hpp>
#include <Kokkos_DualView.hpp>
#include <cstdio>

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::DualView<int *> counts("counts", 512);
  const auto onDevice = counts.view_device();
  Kokkos::parallel_for(512, KOKKOS_LAMBDA(int i) { onDevice(i) = i; });
#ifdef FIXED
  counts.modify_device();
#endif
  counts.sync_host();
  std::printf("%d\n", counts.view_host()(7)); // expect: missing-copy-back
}
