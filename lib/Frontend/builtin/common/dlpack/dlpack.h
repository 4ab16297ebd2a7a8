// DLPack's description of a tensor.
#pragma once
#include <stddef.h>
#include <stdint.h>

typedef enum {
  kDLCPU = 1,
  kDLCUDA,
  kDLCUDAHost,
  kDLOpenCL,
  kDLVulkan = 7,
  kDLMetal,
  kDLVPI,
  kDLROCM,
  kDLROCMHost,
  kDLExtDev,
  kDLCUDAManaged,
  kDLOneAPI
} DLDeviceType;
typedef enum {
  kDLInt,
  kDLUInt,
  kDLFloat,
  kDLOpaqueHandle,
  kDLBfloat,
  kDLComplex,
  kDLBool,
  kDLFloat8_e4m3fn = 10,
  kDLFloat8_e4m3fnuz,
  kDLFloat8_e5m2,
  kDLFloat8_e5m2fnuz,
  kDLFloat8_e8m0fnu,
  kDLFloat6_e2m3fn,
  kDLFloat6_e3m2fn,
  kDLFloat4_e2m1fn
} DLDataTypeCode;

typedef struct {
  DLDeviceType device_type;
  int32_t device_id;
} DLDevice;
typedef struct {
  uint8_t code, bits;
  uint16_t lanes;
} DLDataType;
typedef struct {
  void *data;
  DLDevice device;
  int32_t ndim;
  DLDataType dtype;
  int64_t *shape, *strides;
  uint64_t byte_offset;
} DLTensor;
typedef struct DLManagedTensor {
  DLTensor dl_tensor;
  void *manager_ctx;
  void (*deleter)(struct DLManagedTensor *);
} DLManagedTensor;
