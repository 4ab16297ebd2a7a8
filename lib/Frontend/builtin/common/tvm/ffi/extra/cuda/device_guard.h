// Part of TVM-FFI.
#include <tvm/ffi/tvm_ffi.h>
