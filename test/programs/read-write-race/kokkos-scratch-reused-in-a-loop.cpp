// A loop over the threads of a team ends in no barrier.
#include <Kokkos_Core.hpp>
#include <cstdio>

using Team = Kokkos::TeamPolicy<>::member_type;
using Tile = Kokkos::View<float *, Kokkos::DefaultExecutionSpace::scratch_memory_space, Kokkos::MemoryUnmanaged>;

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<float **> rows("rows", 16, 512), turned("turned", 16, 512);
  const auto policy = Kokkos::TeamPolicy<>(16, Kokkos::AUTO).set_scratch_size(0, Kokkos::PerTeam(Tile::shmem_size(128)));
  Kokkos::parallel_for(policy, KOKKOS_LAMBDA(const Team &team) {
    const int row = team.league_rank();
    const Tile tile(team.team_scratch(0), 128);
    for (int start = 0; start < 512; start += 128) {
      Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 128), [&](int i) {
        tile(i) = rows(row, start + i); // expect: read-write-race
      });
      team.team_barrier();
      Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 128), [&](int i) {
        turned(row, start + i) = tile(127 - i);
      });
#ifdef FIXED
      team.team_barrier();
#endif
    }
  });
}
