// omp_alloc is given a count of elements, and the mapped section is eight times as long.
// Repaired: omp_alloc is given the size in bytes of the mapped section.
#include <omp.h>
#include <stdio.h>
#define COUNT 400

int main(void) {
  omp_alloctrait_t traits[] = {{omp_atk_alignment, 64}, {omp_atk_fallback, omp_atv_abort_fb}};
  omp_allocator_handle_t aligned = omp_init_allocator(omp_default_mem_space, 2, traits);
#ifdef FIXED
  double *w = omp_alloc(COUNT * sizeof *w, aligned);
#else
  double *w = omp_alloc(COUNT, aligned);
#endif
#pragma omp target teams distribute parallel for map(from : w[0 : COUNT]) // expect: out-of-bounds
  for (int i = 0; i < COUNT; i++)
    w[i] = 1.0 / (i + 1);
  printf("%g\n", w[3]);
  omp_free(w, aligned);
  omp_destroy_allocator(aligned);
  return 0;
}
