// Linked into a program with a static CUDA runtime. The linker's --wrap sends the program's calls
// here, and they go on to the shim together with the function that they were meant for.
#include "Apis/CudaTypes.h"
#include "Signature.h"

namespace hetcheck::runtime {

#define HETCHECK_BATCH_ARITY 5
#define HETCHECK_ENTRY(symbol, Type, arity, moment, observer, cupti)                               \
  extern "C" cudaError_t __real_##symbol(HETCHECK_PARAMETERS(Type, arity));                        \
  extern "C" cudaError_t hetcheck_wrapped_##symbol(HETCHECK_AND(HETCHECK_PARAMETERS(Type, arity))  \
                                                       std::add_pointer_t<Type>);                  \
  extern "C" cudaError_t __wrap_##symbol(HETCHECK_PARAMETERS(Type, arity)) {                       \
    return hetcheck_wrapped_##symbol(HETCHECK_AND(HETCHECK_ARGUMENTS(arity)) __real_##symbol);     \
  }
#include "Apis/CudaRuntime.def"

/// The shim exports every wrapped name too. This one it does not, so the linker has to take the
/// runtime out of its archive, whose definitions then win.
[[gnu::used]] constexpr auto *anchor = &cudaGetLastError;

} // namespace hetcheck::runtime
