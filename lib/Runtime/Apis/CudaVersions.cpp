// A second set of hooks for each release of CUDA's runtime, under that release's symbol version.
// Here the dynamic loader tells which runtime a call was meant for, even if a tail call or a
// function pointer hides the caller. Other releases reach the hooks in Cuda.cpp.
#include "Apis/CudaTypes.h"
#include "Hook.h"

namespace hetcheck::runtime {

#define HETCHECK_VERSIONED(symbol, Type, arity, tag, version)                                      \
  HETCHECK_EXPORT cudaError_t hetcheck_versioned_##tag##_##symbol(                                 \
      HETCHECK_PARAMETERS(Type, arity)) {                                                          \
    static constinit NextFunction next(#symbol, version);                                          \
    return hetcheck_wrapped_##symbol(HETCHECK_AND(HETCHECK_ARGUMENTS(arity))                       \
                                         next.get<Type>(__builtin_return_address(0)));             \
  }                                                                                                \
  __asm__(".symver hetcheck_versioned_" #tag "_" #symbol ", " #symbol "@" version);

// Exports.map lists the same versions.
#define HETCHECK_BATCH_ARITY 5
#define HETCHECK_ENTRY(symbol, Type, arity, moment, observer, cupti)                               \
  extern "C" cudaError_t hetcheck_wrapped_##symbol(HETCHECK_AND(HETCHECK_PARAMETERS(Type, arity))  \
                                                       std::add_pointer_t<Type>);                  \
  HETCHECK_VERSIONED(symbol, Type, arity, 11, "libcudart.so.11.0")                                 \
  HETCHECK_VERSIONED(symbol, Type, arity, 12, "libcudart.so.12")                                   \
  HETCHECK_VERSIONED(symbol, Type, arity, 13, "libcudart.so.13")
#include "Apis/CudaRuntime.def"

} // namespace hetcheck::runtime
