// Remembers, for each library that calls a hook, the function that it would have reached without
// the shim. A process may hold several runtimes of one API.
#pragma once

#include <atomic>
#include <cstdint>

namespace hetcheck::runtime {

/// Makes the library at the address outlast the program's `dlclose`, because the shim remembers its
/// functions. Returns the library's base.
const void *keepLoaded(void *address);

/// While it lives, `current` on this thread is the function that a hook hands its call to.
class Callee {
public:
  explicit Callee(const void *function);
  Callee(const Callee &) = delete;
  Callee &operator=(const Callee &) = delete;
  ~Callee();

  static const void *current();

private:
  const void *outer_;
};

/// One object serves either `get` or `besideCallee`. Both give null if no loaded library has the
/// function, and take no lock once they have answered for a library.
class NextFunction {
public:
  /// `version` is that of the hook, if it answers to only one.
  explicit constexpr NextFunction(const char *name, const char *version = nullptr)
      : name_(name), version_(version) {}

  /// `caller` is the call's return address.
  template <typename Function> Function *get(const void *caller) {
    return reinterpret_cast<Function *>(find(caller, Purpose::Call));
  }

  /// For the shim's own questions: the function in the runtime that the current call goes to.
  template <typename Function> Function *besideCallee() {
    return reinterpret_cast<Function *>(find(Callee::current(), Purpose::Query));
  }

private:
  enum class Purpose : std::uint8_t { Call, Query };
  struct Route;

  void *find(const void *code, Purpose purpose);
  void *lookUp(const void *code, Purpose purpose);

  const char *name_;
  const char *version_;
  /// A list that only grows, at its front.
  std::atomic<Route *> routes_ = nullptr;
};

} // namespace hetcheck::runtime
