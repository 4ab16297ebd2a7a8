// Finds the function that a call would have reached without the shim.
#pragma once

#include <atomic>

namespace hetcheck::runtime {

/// Makes the library at the address outlast the program's `dlclose`, because the shim remembers its
/// functions. Returns the library's base.
const void *keepLoaded(void *address);

class NextFunction {
public:
  explicit constexpr NextFunction(const char *name) : name_(name) {}

  /// `caller` is the call's return address. Null if no loaded library has the function.
  template <typename Function> Function *get(void *caller) {
    void *function = global_.load(std::memory_order_relaxed);
    return reinterpret_cast<Function *>(function ? function : lookUp(caller));
  }

private:
  void *lookUp(void *caller);

  const char *name_;
  /// Set once the function is found in the global scope, where it serves every caller.
  std::atomic<void *> global_ = nullptr;
};

} // namespace hetcheck::runtime
