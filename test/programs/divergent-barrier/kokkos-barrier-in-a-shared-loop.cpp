// The threads of a team take different numbers of iterations.
#include <Kokkos_Core.hpp>
#include <cstdio>

using Team = Kokkos::TeamPolicy<>::member_type;

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<int **> table("table", 8, 100);
  Kokkos::parallel_for(Kokkos::TeamPolicy<>(8, 32), KOKKOS_LAMBDA(const Team &team) {
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 100), [&](int i) {
      table(team.league_rank(), i) = i;
#ifndef FIXED
      team.team_barrier(); // expect: divergent-barrier
#endif
    });
  });
}
