// A strided face is packed into pinned memory on an instance.
#include <Kokkos_Core.hpp>

#include <cstdio>

#ifdef KOKKOS_ENABLE_CUDA
using Pinned = Kokkos::CudaHostPinnedSpace;
#else
using Pinned = Kokkos::HostSpace;
#endif

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  const Kokkos::View<double **, Kokkos::LayoutLeft> field("field", 64, 48);
  const Kokkos::View<double *, Pinned> face("face", 48);
  const Kokkos::DefaultExecutionSpace instance;
  Kokkos::deep_copy(instance, face, Kokkos::subview(field, 0, Kokkos::ALL));
#ifdef FIXED
  instance.fence();
#endif
  std::printf("%f\n", face(3)); // expect: missing-wait
}
