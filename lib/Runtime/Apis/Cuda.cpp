// CUDA's runtime and driver as shared libraries, and the shim's half of --wrap.
#include "Apis/Cuda.h"

namespace hetcheck::runtime::pitched {

#define HETCHECK_BATCH_ARITY 5
#define HETCHECK_ENTRY(symbol, Type, arity, moment, observer, cupti)                               \
  HETCHECK_HOOK(symbol, Type, arity, moment, observer)
#include "Apis/CudaDriver.def"
#undef HETCHECK_ENTRY

// Wrap.cpp and CudaVersions.cpp call hetcheck_wrapped_NAME with the arguments and the real NAME.
#define HETCHECK_ENTRY(symbol, Type, arity, moment, observer, cupti)                               \
  HETCHECK_HOOK(symbol, Type, arity, moment, observer)                                             \
  HETCHECK_EXPORT cudaError_t hetcheck_wrapped_##symbol(                                           \
      HETCHECK_AND(HETCHECK_PARAMETERS(Type, arity)) std::add_pointer_t<Type> real) {              \
    return HETCHECK_INTERCEPT(#symbol, arity, moment, observer, real);                             \
  }
#include "Apis/CudaRuntime.def"

} // namespace hetcheck::runtime::pitched
