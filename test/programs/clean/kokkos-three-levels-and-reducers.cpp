// Teams, threads and lanes share out one product, and a reducer finds its largest element.
#include <Kokkos_Core.hpp>
#include <cstdio>

using Team = Kokkos::TeamPolicy<>::member_type;

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<double ***, Kokkos::LayoutRight> matrices("matrices", 10, 20, 64);
  Kokkos::View<double **, Kokkos::LayoutRight> products("products", 10, 20);
  Kokkos::View<int, Kokkos::MemoryTraits<Kokkos::Atomic>> done("done");
  Kokkos::parallel_for(Kokkos::TeamPolicy<>(10, Kokkos::AUTO, 8), KOKKOS_LAMBDA(const Team &team) {
    const int batch = team.league_rank();
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 20), [&](int row) {
      double sum = 0;
      Kokkos::parallel_reduce(Kokkos::ThreadVectorRange(team, 64), [&](int column, double &part) { part += matrices(batch, row, column); }, sum);
      Kokkos::single(Kokkos::PerThread(team), [&] { products(batch, row) += sum; });
    });
    Kokkos::single(Kokkos::PerTeam(team), [&] { done() += 1; });
  });
  double largest = 0;
  Kokkos::parallel_reduce(10, KOKKOS_LAMBDA(int i, double &best) { best = products(i, 0) > best ? products(i, 0) : best; }, Kokkos::Max<double>(largest));
  std::printf("%f\n", largest);
}
