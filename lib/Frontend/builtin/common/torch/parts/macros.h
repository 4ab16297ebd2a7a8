// PyTorch's macros for portability and for checks. A failed check does not return, so what it
// tests is a fact from there on; its message is never built.
#pragma once
#include <cassert>
#include <cstddef>
#include <cstdint>

#if defined(__CUDA__) || defined(__HIP__)
#define C10_HOST __attribute__((host))
#define C10_DEVICE __attribute__((device))
#define C10_LAUNCH_BOUNDS_0 __launch_bounds__(256, 4)
#define C10_LAUNCH_BOUNDS_1(threads) __launch_bounds__((threads))
#define C10_LAUNCH_BOUNDS_2(threads, blocks) __launch_bounds__((threads), (blocks))
#define C10_MAX_THREADS_PER_BLOCK(threads) ((threads) <= 1024 ? (threads) : 256)
#else
#define C10_HOST
#define C10_DEVICE
#endif
#define C10_HOST_DEVICE C10_HOST C10_DEVICE
#ifdef __HIP__
#define C10_WARP_SIZE 64
#else
#define C10_WARP_SIZE 32
#endif

#define TORCH_VERSION_MAJOR 2
#define TORCH_VERSION_MINOR 8
#define TORCH_VERSION_PATCH 0
#define C10_API
#define C10_CUDA_API
#define C10_XPU_API
#define C10_EXPORT
#define C10_IMPORT
#define TORCH_API
#define TORCH_CUDA_CPP_API
#define TORCH_CUDA_CU_API
#define TORCH_XPU_API
#define C10_UNUSED __attribute__((unused))
#define C10_NODISCARD [[nodiscard]]
#define C10_NOINLINE __attribute__((noinline))
#define C10_ALWAYS_INLINE inline
#define C10_RESTRICT __restrict
#define C10_LIKELY(condition) (static_cast<bool>(condition))
#define C10_UNLIKELY(condition) (static_cast<bool>(condition))
#define C10_CONCATENATE_IMPL(left, right) left##right
#define C10_CONCATENATE(left, right) C10_CONCATENATE_IMPL(left, right)
#define C10_STRINGIZE_IMPL(text) #text
#define C10_STRINGIZE(text) C10_STRINGIZE_IMPL(text)
#define C10_ANONYMOUS_VARIABLE(prefix) C10_CONCATENATE(prefix, __COUNTER__)
#define C10_DIAGNOSTIC_PUSH_AND_IGNORED_IF_DEFINED(warning)
#define C10_DIAGNOSTIC_POP()
#define C10_CLANG_DIAGNOSTIC_PUSH()
#define C10_CLANG_DIAGNOSTIC_POP()
#define C10_CLANG_DIAGNOSTIC_IGNORE(warning)
#define C10_CLANG_HAS_WARNING(warning) 0
#define __ubsan_ignore_float_divide_by_zero__
#define __ubsan_ignore_undefined__
#define __ubsan_ignore_signed_int_overflow__

namespace c10 {
namespace detail {
[[noreturn]] C10_HOST_DEVICE void torchCheckFail();
}
namespace cuda {}
namespace xpu {}
} // namespace c10
namespace caffe2 {
using namespace c10;
}
namespace at {
using namespace c10;
namespace cuda {
using namespace c10::cuda;
}
namespace xpu {
using namespace c10::xpu;
}
namespace native {}
} // namespace at
namespace torch {
using namespace at;
}

// Programs leave out the semicolon after these, so they are statements of their own.
#define TORCH_CHECK(condition, ...) \
  if (!(condition)) { \
    ::c10::detail::torchCheckFail(); \
  }
#define TORCH_CHECK_MSG(condition, ...) ""
#define TORCH_CHECK_WITH(error, ...) TORCH_CHECK(__VA_ARGS__)
#define TORCH_CHECK_INDEX TORCH_CHECK
#define TORCH_CHECK_VALUE TORCH_CHECK
#define TORCH_CHECK_TYPE TORCH_CHECK
#define TORCH_CHECK_LINALG TORCH_CHECK
#define TORCH_CHECK_NOT_IMPLEMENTED TORCH_CHECK
#define TORCH_CHECK_ARG TORCH_CHECK
#define TORCH_INTERNAL_ASSERT TORCH_CHECK
#define TORCH_INTERNAL_ASSERT_DEBUG_ONLY TORCH_CHECK
#define STD_TORCH_CHECK TORCH_CHECK
#define AT_ASSERT TORCH_CHECK
#define AT_ASSERTM TORCH_CHECK
#define AT_CHECK TORCH_CHECK
#define AT_ERROR(...) ::c10::detail::torchCheckFail()
#define C10_THROW_ERROR(...) ::c10::detail::torchCheckFail()
#define TORCH_WARN(...) \
  { \
  }
#define TORCH_WARN_ONCE(...) \
  { \
  }
#define CUDA_KERNEL_ASSERT TORCH_CHECK
#define CUDA_KERNEL_ASSERT_MSG TORCH_CHECK
#define SYCL_KERNEL_ASSERT TORCH_CHECK

namespace c10::detail {
struct FatalMessage {
  [[noreturn]] FatalMessage();
  template <class _Tp> FatalMessage &operator<<(const _Tp &);
};
} // namespace c10::detail
#define __TORCH_COMPARE(left, op, right) \
  if ((left)op(right)) { \
  } else \
    ::c10::detail::FatalMessage()
#define TORCH_CHECK_EQ(left, right) __TORCH_COMPARE(left, ==, right)
#define TORCH_CHECK_NE(left, right) __TORCH_COMPARE(left, !=, right)
#define TORCH_CHECK_LE(left, right) __TORCH_COMPARE(left, <=, right)
#define TORCH_CHECK_LT(left, right) __TORCH_COMPARE(left, <, right)
#define TORCH_CHECK_GE(left, right) __TORCH_COMPARE(left, >=, right)
#define TORCH_CHECK_GT(left, right) __TORCH_COMPARE(left, >, right)
