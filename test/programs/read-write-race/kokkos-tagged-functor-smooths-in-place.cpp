// The tag of the policy picks the operator.
#include <Kokkos_Core.hpp>
#include <cstdio>

using Field = Kokkos::View<double *>;
struct InPlace {};
struct Apart {};
struct Smoother {
  Field old, next;
  KOKKOS_FUNCTION void operator()(InPlace, int i) const {
    old(i) = (old(i - 1) + old(i + 1)) / 2; // expect: read-write-race
  }
  KOKKOS_FUNCTION void operator()(Apart, int i) const { next(i) = (old(i - 1) + old(i + 1)) / 2; }
};

#ifdef FIXED
using Tag = Apart;
#else
using Tag = InPlace;
#endif

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  const Smoother smoother{Field("old", 1000), Field("next", 1000)};
  Kokkos::parallel_for(Kokkos::RangePolicy<Tag>(1, 999), smoother);
}
