// Puts an observer around one entry point of an API.
//
// An observer is a function that takes the entry point's leading arguments and `auto...` for the
// rest. Its `Moment` says when it is called.
#pragma once

#include "Call.h"
#include "Next.h"
#include "Signature.h"

#include <cerrno>
#include <new>
#include <type_traits>

namespace hetcheck::runtime {

enum class Moment : std::uint8_t {
  /// Before the call, with the entry point's name first. Returns a Verdict.
  Copy,
  /// After the call, if it succeeded. A handle that the call returned comes first.
  Acquire,
  /// Before the call, since afterwards another thread may already have the same address.
  Release,
};

/// What a hook returns in an API's own terms. Every API has 0 for success.
struct ErrorCodes {
  /// For a copy that the shim stops.
  int refused;
  /// Where no loaded library has the entry point.
  int missing;
};

/// Runs the shim's own work so that the program sees neither its errno nor its lack of memory.
template <typename Work> void harmlessly(const Work &work) {
  const int savedErrno = errno;
  try {
    work();
  } catch (const std::bad_alloc &) { // NOLINT(bugprone-empty-catch): the call goes on unobserved
  }
  errno = savedErrno;
}

template <Moment When, typename Observer, typename... Arguments>
Verdict observeBefore(const char *name, const Observer &observer, const Arguments &...arguments) {
  Verdict verdict = Verdict::Proceed;
  if constexpr (When == Moment::Copy) harmlessly([&] { verdict = observer(name, arguments...); });
  if constexpr (When == Moment::Release) harmlessly([&] { observer(arguments...); });
  return verdict;
}

template <Moment When, typename Observer, typename Result, typename... Arguments>
void observeAfter(const Observer &observer, Result result, const Arguments &...arguments) {
  if constexpr (When == Moment::Acquire && std::is_pointer_v<Result>) {
    if (result) harmlessly([&] { observer(result, arguments...); });
  } else if constexpr (When == Moment::Acquire) {
    if (result == Result{}) harmlessly([&] { observer(arguments...); });
  }
}

class CopyScope {
public:
  CopyScope() = default;
  CopyScope(const CopyScope &) = delete;
  CopyScope &operator=(const CopyScope &) = delete;
  ~CopyScope() { leaveCopy(); }

  const bool isOutermost = enterCopy();
};

/// Returns a function that takes the call's arguments and carries it out through `next`.
template <Moment When, typename Observer, typename Result, typename... Arguments>
auto intercept(const char *name, ErrorCodes codes, Observer observer,
               Result (*next)(Arguments...)) {
  return [=](Arguments... arguments) -> Result {
    if (!next) {
      if constexpr (std::is_pointer_v<Result>)
        return nullptr;
      else
        return static_cast<Result>(codes.missing);
    }
    const Callee callee(reinterpret_cast<const void *>(next));
    if constexpr (When == Moment::Copy) {
      const CopyScope scope;
      if (scope.isOutermost && observeBefore<When>(name, observer, arguments...) == Verdict::Refuse)
        return static_cast<Result>(codes.refused);
      return next(arguments...);
    } else {
      // Memory is noted at every level. The outermost comes last, and knows most.
      observeBefore<When>(name, observer, arguments...);
      Result result = next(arguments...);
      observeAfter<When>(observer, result, arguments...);
      return result;
    }
  };
}

} // namespace hetcheck::runtime

#define HETCHECK_EXPORT extern "C" [[gnu::visibility("default")]]

/// Makes an object of an observer, which may be a template.
#define HETCHECK_OBSERVER(observer) [](const auto &...arguments) { return observer(arguments...); }

/// An expression that carries out a call through `next`, given the arguments a0, a1 and so on and
/// an `errorCodes` in scope.
#define HETCHECK_INTERCEPT(name, arity, moment, observer, next)                                    \
  intercept<Moment::moment>(name, errorCodes, HETCHECK_OBSERVER(observer),                         \
                            next)(HETCHECK_ARGUMENTS(arity))

/// Exports `symbol`, of the function type `Type`, in front of the library that has it.
#define HETCHECK_HOOK(symbol, Type, arity, moment, observer)                                       \
  HETCHECK_EXPORT ResultOf<Type> symbol##Hook(HETCHECK_PARAMETERS(Type, arity)) __asm__(#symbol);  \
  ResultOf<Type> symbol##Hook(HETCHECK_PARAMETERS(Type, arity)) {                                  \
    static constinit NextFunction next(#symbol);                                                   \
    return HETCHECK_INTERCEPT(#symbol, arity, moment, observer,                                    \
                              next.get<Type>(__builtin_return_address(0)));                        \
  }
