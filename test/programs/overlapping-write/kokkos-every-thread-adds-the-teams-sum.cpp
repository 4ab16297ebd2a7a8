// All threads of a team get the result of its reduction.
#include <Kokkos_Core.hpp>
#include <cstdio>

using Team = Kokkos::TeamPolicy<>::member_type;

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<double **> matrix("matrix", 100, 300);
  Kokkos::View<double *> sums("sums", 100);
  Kokkos::deep_copy(matrix, 1.0);
  Kokkos::parallel_for(Kokkos::TeamPolicy<>(100, Kokkos::AUTO), KOKKOS_LAMBDA(const Team &team) {
    const int row = team.league_rank();
    double sum = 0;
    Kokkos::parallel_reduce(Kokkos::TeamThreadRange(team, 300), [&](int column, double &part) { part += matrix(row, column); }, sum);
#ifdef FIXED
    Kokkos::single(Kokkos::PerTeam(team), [&] { sums(row) += sum; });
#else
    sums(row) += sum; // expect: overlapping-write
#endif
  });
}
