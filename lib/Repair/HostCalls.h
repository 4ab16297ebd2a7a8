// How the host code of a program writes its calls: the queue that it names, and its check of
// errors.
#pragma once

#include "Definitions.h"
#include "hetcheck/Model/Host.h"

namespace hetcheck::repair {

/// The call that hands a command over, with the calls that lead there.
class HostCall {
public:
  HostCall(Code &code, const HostEvent &event);

  const Spot &spot() const { return spot_; }
  /// Null for a directive.
  const clang::CallExpr *call() const { return call_; }
  Advice::Library library() const { return library_; }
  /// "cuda", "cu" or "hip".
  std::string prefix() const;
  /// The stream or queue that it is given, if `scope` can name that. Empty for a default one.
  Value queueAt(const Spot &scope) const;

private:
  Spot spot_;
  const clang::CallExpr *call_ = nullptr;
  Advice::Library library_ = Advice::Library::Gpu;
  std::vector<Value> queues_;
};

/// Whether it is a stream or a queue of any API.
bool isQueue(clang::QualType type);
/// Whether it is written as 0 or another null.
bool isNull(const Value &value);
/// `object.name` or `pointer->name`.
std::string memberOf(const Value &object, llvm::StringRef name);
/// The statement for a call of a C API, inside the macro or function that checks the results of
/// the other such calls in that function.
std::string checked(const Spot &scope, llvm::StringRef prefix, const std::string &call);

} // namespace hetcheck::repair
