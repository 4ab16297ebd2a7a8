// NVRTC has no <stdint.h> or <cuda.h>, so its sources declare these names themselves, as other
// types than those headers have.
#pragma clang system_header

#define int8_t __own_int8_t
#define int64_t __own_int64_t
#define uint64_t __own_uint64_t
#define intptr_t __own_intptr_t
#define uintptr_t __own_uintptr_t
#define uint __own_uint
#define ushort __own_ushort
#define ulong __own_ulong
#define CUtensorMap __own_CUtensorMap
