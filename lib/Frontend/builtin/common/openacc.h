// OpenACC's runtime library.
#pragma once
#include <stddef.h>
#ifdef __cplusplus
extern "C" {
#endif
typedef enum acc_device_t {
  acc_device_current = -1,
  acc_device_none,
  acc_device_default,
  acc_device_host,
  acc_device_not_host = 4,
  acc_device_nvidia,
  acc_device_radeon = 8
} acc_device_t;
typedef enum acc_device_property_t {
  acc_property_memory = 1,
  acc_property_free_memory,
  acc_property_shared_memory_support,
  acc_property_name = 0x10001,
  acc_property_vendor,
  acc_property_driver
} acc_device_property_t;
enum { acc_async_default = -3, acc_async_sync, acc_async_noval };

int acc_get_num_devices(acc_device_t), acc_get_device_num(acc_device_t),
    acc_on_device(acc_device_t);
acc_device_t acc_get_device_type(void);
void acc_set_device_type(acc_device_t), acc_set_device_num(int, acc_device_t);
size_t acc_get_property(int, acc_device_t, acc_device_property_t);
const char *acc_get_property_string(int, acc_device_t, acc_device_property_t);
void acc_init(acc_device_t), acc_init_device(int, acc_device_t);
void acc_shutdown(acc_device_t), acc_shutdown_device(int, acc_device_t);

int acc_async_test(int), acc_async_test_device(int, int), acc_async_test_all(void),
    acc_async_test_all_device(int), acc_wait_any(int, int *), acc_wait_any_device(int, int *, int);
void acc_wait(int), acc_wait_device(int, int), acc_async_wait(int), acc_wait_all(void),
    acc_wait_all_device(int), acc_async_wait_all(void), acc_wait_async(int, int waiter),
    acc_wait_all_async(int waiter);
int acc_get_default_async(void);
void acc_set_default_async(int);

void *acc_malloc(size_t), acc_free(void *);
void *acc_copyin(void *, size_t), *acc_pcopyin(void *, size_t), *acc_create(void *, size_t),
    *acc_pcreate(void *, size_t), *acc_present_or_copyin(void *, size_t),
    *acc_present_or_create(void *, size_t);
void acc_copyin_async(void *, size_t, int), acc_create_async(void *, size_t, int);
#define __ACC_ALSO_ASYNC(name, ...) void name(__VA_ARGS__), name##_async(__VA_ARGS__, int)
__ACC_ALSO_ASYNC(acc_copyout, void *, size_t);
__ACC_ALSO_ASYNC(acc_copyout_finalize, void *, size_t);
__ACC_ALSO_ASYNC(acc_delete, void *, size_t);
__ACC_ALSO_ASYNC(acc_delete_finalize, void *, size_t);
__ACC_ALSO_ASYNC(acc_update_device, void *, size_t);
__ACC_ALSO_ASYNC(acc_update_self, void *, size_t);
__ACC_ALSO_ASYNC(acc_memcpy_to_device, void *, void *, size_t);
__ACC_ALSO_ASYNC(acc_memcpy_from_device, void *, void *, size_t);
__ACC_ALSO_ASYNC(acc_memcpy_device, void *, void *, size_t);
__ACC_ALSO_ASYNC(acc_memcpy_d2d, void *, void *, size_t, int, int);
__ACC_ALSO_ASYNC(acc_attach, void **);
__ACC_ALSO_ASYNC(acc_detach, void **);
__ACC_ALSO_ASYNC(acc_detach_finalize, void **);
void acc_map_data(void *, void *, size_t), acc_unmap_data(void *);
void *acc_deviceptr(void *), *acc_hostptr(void *);
int acc_is_present(void *, size_t);

void *acc_get_cuda_stream(int), *acc_get_current_cuda_device(void),
    *acc_get_current_cuda_context(void);
int acc_set_cuda_stream(int, void *);
#ifdef __cplusplus
}
#endif
