#pragma once
#define KOKKOS_CORE_HPP
#define KOKKOS_VERSION 40700
#define KOKKOS_VERSION_MAJOR 4
#define KOKKOS_VERSION_MINOR 7
#define KOKKOS_VERSION_PATCH 0
#define __KOKKOS_NUMBER(major, minor, patch) ((major) * 10000 + (minor) * 100 + (patch))
#define KOKKOS_VERSION_LESS(...) (KOKKOS_VERSION < __KOKKOS_NUMBER(__VA_ARGS__))
#define KOKKOS_VERSION_GREATER_EQUAL(...) (KOKKOS_VERSION >= __KOKKOS_NUMBER(__VA_ARGS__))
#ifndef KOKKOS_ENABLE_CUDA
#define KOKKOS_ENABLE_CUDA
#endif
#define KOKKOS_ENABLE_CUDA_LAMBDA
#define KOKKOS_ENABLE_SERIAL
#define KOKKOS_HAS_SHARED_SPACE
#define KOKKOS_HAS_SHARED_HOST_PINNED_SPACE

#ifdef __CUDA__
#define KOKKOS_FUNCTION __host__ __device__
#else
#define KOKKOS_FUNCTION
#endif
#define KOKKOS_INLINE_FUNCTION KOKKOS_FUNCTION inline
#define KOKKOS_FORCEINLINE_FUNCTION KOKKOS_INLINE_FUNCTION
#define KOKKOS_DEFAULTED_FUNCTION KOKKOS_INLINE_FUNCTION
#define KOKKOS_INLINE_FUNCTION_DELETED inline
#define KOKKOS_RELOCATABLE_FUNCTION KOKKOS_FUNCTION
#define KOKKOS_LAMBDA [=] KOKKOS_FUNCTION
#define KOKKOS_CLASS_LAMBDA [ =, *this ] KOKKOS_FUNCTION
#define KOKKOS_RESTRICT __restrict__
#define KOKKOS_INVALID_INDEX (~size_t(0))
#define __KOKKOS_LIST(...) __VA_ARGS__
#define KOKKOS_IF_ON_DEVICE(code) \
  if (::Kokkos::__model::is_on_device()) { \
    __KOKKOS_LIST code \
  }
#define KOKKOS_IF_ON_HOST(code) \
  if (!::Kokkos::__model::is_on_device()) { \
    __KOKKOS_LIST code \
  }
#define KOKKOS_ASSERT(...) ((__VA_ARGS__) ? void() : ::Kokkos::abort(""));
#define KOKKOS_EXPECTS(...) KOKKOS_ASSERT(__VA_ARGS__)
#define KOKKOS_ENSURES(...) KOKKOS_ASSERT(__VA_ARGS__)
