// Many iterations add to each bin.
#include <Kokkos_Core.hpp>
#include <Kokkos_ScatterView.hpp>
#include <cstdio>

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<int *> bins("bins", 16);
  auto scatter = Kokkos::Experimental::create_scatter_view(bins);
  Kokkos::parallel_for(4096, KOKKOS_LAMBDA(int i) {
#ifdef FIXED
    scatter.access()(i % 16) += 1;
#else
    bins(i % 16) += 1; // expect: overlapping-write
#endif
  });
  Kokkos::Experimental::contribute(bins, scatter);
}
