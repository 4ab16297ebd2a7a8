// A static array is one for the whole device, unless it is allocated in each team's memory.
#include <omp.h>

void reverse(int *values) {
#pragma omp target teams num_teams(8) thread_limit(64) map(values[:8 * 64])
#pragma omp parallel num_threads(64)
  {
    static int tile[64];
#ifdef FIXED
#pragma omp allocate(tile) allocator(omp_pteam_mem_alloc)
#endif
    const int own = omp_get_thread_num(), first = omp_get_team_num() * 64;
    tile[own] = values[first + own]; // expect: overlapping-write|read-write-race
#pragma omp barrier
    values[first + own] = tile[63 - own];
  }
}
