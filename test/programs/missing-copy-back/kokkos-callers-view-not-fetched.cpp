// The view comes from a caller that is not seen.
#include <Kokkos_Core.hpp>

#include <cstdio>

void print(const Kokkos::View<double *> &values) {
  const auto mirror = Kokkos::create_mirror_view(values);
#ifdef FIXED
  Kokkos::deep_copy(mirror, values);
#else
  Kokkos::fence();
#endif
  for (size_t i = 0; i < mirror.extent(0); ++i) std::printf("%f\n", mirror(i)); // expect: missing-copy-back // says: its view has not been copied
}

// One that the host fills needs no values from the device.
void count(const Kokkos::View<double *> &values) {
  const auto mirror = Kokkos::create_mirror_view(values);
  for (size_t i = 1; i < mirror.extent(0); ++i) mirror(i) = mirror(i - 1) + 1;
  Kokkos::deep_copy(values, mirror);
}
