#include <omp.h>

void grow(void) {
  omp_alloctrait_t traits[] = {{omp_atk_alignment, 64}, {omp_atk_fallback, omp_atv_null_fb}};
  omp_allocator_handle_t aligned = omp_init_allocator(omp_default_mem_space, 2, traits);
  int *values = omp_calloc(8, sizeof(int), aligned);
  values = omp_realloc(values, 16 * sizeof(int), aligned, aligned);
#pragma omp target map(from : values[0 : 16])
  values[0] = 1;
  omp_free(values, aligned);
  omp_destroy_allocator(aligned);
}
