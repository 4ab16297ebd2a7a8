// The host can reach the memory, but the kernel has only been started.
#include <Kokkos_Core.hpp>
#include <cstdio>

#ifdef KOKKOS_ENABLE_CUDA
using Pinned = Kokkos::CudaHostPinnedSpace;
#else
using Pinned = Kokkos::HostSpace;
#endif

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<int *, Pinned> flags("flags", 64);
  Kokkos::parallel_for(64, KOKKOS_LAMBDA(int i) { flags(i) = i % 2; });
#ifdef FIXED
  Kokkos::fence();
#endif
  std::printf("%d\n", flags(63)); // expect: missing-wait // says: Kokkos::fence()
}
