// The commonly used part of the OpenMP runtime library.
#pragma once
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

typedef struct omp_lock_t {
  void *_lk;
} omp_lock_t;
typedef struct omp_nest_lock_t {
  void *_lk;
} omp_nest_lock_t;
typedef enum omp_sched_t {
  omp_sched_static = 1,
  omp_sched_dynamic,
  omp_sched_guided,
  omp_sched_auto
} omp_sched_t;
// Clang looks these up by name when it parses a clause.
typedef void *omp_depend_t, *omp_interop_t;
typedef enum omp_event_handle_t { __omp_event_max = UINTPTR_MAX } omp_event_handle_t;
typedef enum omp_allocator_handle_t {
  omp_null_allocator,
  omp_default_mem_alloc,
  omp_large_cap_mem_alloc,
  omp_const_mem_alloc,
  omp_high_bw_mem_alloc,
  omp_low_lat_mem_alloc,
  omp_cgroup_mem_alloc,
  omp_pteam_mem_alloc,
  omp_thread_mem_alloc,
  llvm_omp_target_host_mem_alloc = 100,
  llvm_omp_target_shared_mem_alloc,
  llvm_omp_target_device_mem_alloc,
  __omp_allocator_max = UINTPTR_MAX
} omp_allocator_handle_t;
typedef enum omp_memspace_handle_t {
  omp_null_mem_space,
  omp_large_cap_mem_space,
  omp_const_mem_space,
  omp_high_bw_mem_space,
  omp_low_lat_mem_space,
  omp_default_mem_space = 99,
  __omp_memspace_max = UINTPTR_MAX
} omp_memspace_handle_t;
typedef enum {
  omp_atk_sync_hint = 1,
  omp_atk_alignment,
  omp_atk_access,
  omp_atk_pool_size,
  omp_atk_fallback,
  omp_atk_fb_data,
  omp_atk_pinned,
  omp_atk_partition
} omp_alloctrait_key_t;
typedef enum {
  omp_atv_false,
  omp_atv_true,
  omp_atv_contended = 3,
  omp_atv_uncontended,
  omp_atv_serialized,
  omp_atv_sequential = 5,
  omp_atv_private,
  omp_atv_device,
  omp_atv_thread,
  omp_atv_pteam,
  omp_atv_cgroup,
  omp_atv_default_mem_fb,
  omp_atv_null_fb,
  omp_atv_abort_fb,
  omp_atv_allocator_fb,
  omp_atv_environment,
  omp_atv_nearest,
  omp_atv_blocked,
  omp_atv_interleaved,
  omp_atv_all
} omp_alloctrait_value_t;
#define omp_atv_default ((omp_uintptr_t) - 1)
typedef uintptr_t omp_uintptr_t;
typedef struct {
  omp_alloctrait_key_t key;
  omp_uintptr_t value;
} omp_alloctrait_t;

#define __OMP_LOCK(name) \
  void omp_init_##name(omp_##name##_t *), omp_destroy_##name(omp_##name##_t *), \
      omp_set_##name(omp_##name##_t *), omp_unset_##name(omp_##name##_t *); \
  int omp_test_##name(omp_##name##_t *)
#define __OMP_COPY(name, ...) \
  int omp_target_##name(void *dst, const void *src, __VA_ARGS__, int dst_device, int src_device), \
      omp_target_##name##_async(void *dst, const void *src, __VA_ARGS__, int dst_device, \
                                int src_device, int, omp_depend_t *)
#ifdef __cplusplus
#define __OMP_ALLOCATOR omp_allocator_handle_t = omp_null_allocator
extern "C" {
#else
#define __OMP_ALLOCATOR omp_allocator_handle_t
#endif
int omp_get_thread_num(void), omp_get_num_threads(void), omp_get_max_threads(void),
    omp_get_thread_limit(void), omp_get_num_procs(void), omp_in_parallel(void), omp_in_final(void),
    omp_get_dynamic(void), omp_get_nested(void), omp_get_level(void), omp_get_active_level(void),
    omp_get_max_active_levels(void), omp_get_ancestor_thread_num(int), omp_get_team_size(int),
    omp_get_cancellation(void), omp_get_max_task_priority(void), omp_get_team_num(void),
    omp_get_num_teams(void), omp_get_max_teams(void), omp_get_teams_thread_limit(void),
    omp_get_num_devices(void), omp_get_device_num(void), omp_get_default_device(void),
    omp_get_initial_device(void), omp_is_initial_device(void);
void omp_set_num_threads(int), omp_set_dynamic(int), omp_set_nested(int),
    omp_set_max_active_levels(int), omp_set_num_teams(int), omp_set_teams_thread_limit(int),
    omp_set_default_device(int), omp_set_schedule(omp_sched_t, int),
    omp_get_schedule(omp_sched_t *, int *), omp_fulfill_event(omp_event_handle_t);
double omp_get_wtime(void), omp_get_wtick(void);
__OMP_LOCK(lock);
__OMP_LOCK(nest_lock);

void *omp_alloc(size_t, __OMP_ALLOCATOR), omp_free(void *, __OMP_ALLOCATOR);
void *omp_aligned_alloc(size_t align, size_t size, __OMP_ALLOCATOR);
void *omp_calloc(size_t nmemb, size_t size, __OMP_ALLOCATOR);
void *omp_aligned_calloc(size_t align, size_t nmemb, size_t size, __OMP_ALLOCATOR);
void *omp_realloc(void *, size_t size, __OMP_ALLOCATOR, __OMP_ALLOCATOR);
omp_allocator_handle_t omp_init_allocator(omp_memspace_handle_t, int, const omp_alloctrait_t *),
    omp_get_default_allocator(void);
void omp_destroy_allocator(omp_allocator_handle_t),
    omp_set_default_allocator(omp_allocator_handle_t);
void *omp_target_alloc(size_t, int device), omp_target_free(void *, int device);
// Intel's.
void *omp_target_alloc_device(size_t, int device), *omp_target_alloc_shared(size_t, int device);
void *omp_get_mapped_ptr(const void *, int device);
int omp_target_is_present(const void *, int device);
int omp_target_is_accessible(const void *, size_t, int device);
int omp_target_associate_ptr(const void *host, const void *, size_t, size_t offset, int device);
int omp_target_disassociate_ptr(const void *, int device);
__OMP_COPY(memcpy, size_t length, size_t dst_offset, size_t src_offset);
__OMP_COPY(memcpy_rect, size_t element_size, int num_dims, const size_t *volume,
           const size_t *dst_offsets, const size_t *src_offsets, const size_t *dst_dimensions,
           const size_t *src_dimensions);
#ifdef __cplusplus
}
#endif
