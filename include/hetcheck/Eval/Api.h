// How the model of a library plugs into the evaluator.
#pragma once

#include "hetcheck/Symbolic/Term.h"

#include <clang/AST/Type.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

namespace clang {
class Expr;
class FunctionDecl;
class Stmt;
class VarDecl;
} // namespace clang

namespace hetcheck {

class ApiContext;

struct Argument {
  /// A scalar itself, or the address of an aggregate or of what a reference binds.
  Term term;
  /// Without reference and qualifiers.
  clang::QualType type;
  bool isAddress = false;
  /// Null if a model made the call.
  const clang::Expr *expression = nullptr;
};

/// A call with its arguments evaluated, default ones included.
struct Call {
  ApiContext &api;
  const clang::FunctionDecl *callee = nullptr;
  /// Null for an implicit call of a destructor.
  const clang::Expr *expression = nullptr;
  /// Unqualified. "(constructor)", "(destructor)" and "(conversion)" name those members; "(copy)"
  /// and "(assign)" name copy and move constructors and assignments, which by default copy bytes.
  /// A "*" model is not asked about "(copy)", "(assign)" or "(destructor)".
  llvm::StringRef name;
  /// The address of the object, as `selfType`; null for a free function.
  Term self;
  /// The library class that the call is written on, which may derive from the callee's.
  clang::QualType selfType;
  llvm::SmallVector<Argument, 4> arguments;
  /// Where an aggregate result goes; `self` for a constructor.
  Term result;
  /// Without reference and qualifiers.
  clang::QualType resultType;

  std::size_t size() const { return arguments.size(); }
  /// The scalar value of an argument, loaded if it is passed by reference. Lost if there is no
  /// such argument, so that a model cannot crash on a declaration that it did not expect.
  Term value(std::size_t index) const;
  /// The address of an aggregate or reference argument.
  Term address(std::size_t index) const;
  /// Like nameOf: "sycl::range" for an argument of that class, and empty for a scalar.
  llvm::StringRef className(std::size_t index) const;
  /// The first argument of that class.
  std::optional<std::size_t> find(llvm::StringRef className) const;
};

/// What a model answers: the call's value (an address if it returns a reference, a null Term if it
/// has no scalar result), or nothing to leave the call to the next model or the default.
using Outcome = std::optional<Term>;
using Handler = std::function<Outcome(Call &)>;
inline const Outcome Done = Term();

/// The hooks that are not calls. Each may be left alone.
class Api {
public:
  virtual ~Api() = default;

  /// Runs a statement that is not plain C++, such as a directive. False if it is not this API's.
  virtual bool execute(const clang::Stmt &) { return false; }
  /// Whether a statement starts or orders heterogeneous work. Calls are covered by `Relevant`.
  virtual bool isRelevant(const clang::Stmt &) { return false; }
  /// The value of a library's variable, or of its field: `warpSize`, `threadIdx.x`.
  virtual Outcome variable(llvm::StringRef /*name*/, llvm::StringRef /*field*/) { return {}; }
  /// What a field of a library's struct always holds, for one whose contents are not known.
  virtual Outcome field(llvm::StringRef /*type*/, llvm::StringRef /*name*/) { return {}; }
  /// Sees each function that the user wrote, templates too, before anything runs: the place to
  /// declare the kernels that it is or contains.
  virtual void survey(const clang::FunctionDecl &) {}
  /// Sees those of another source, when that is linked. Its kernels are not this run's to declare.
  virtual void surveyLinked(const clang::FunctionDecl &) {}
  /// Sees each argument that an entry point gets from a caller that is not in sight.
  virtual void noteInput(const Argument &) {}
  /// Code that was not followed can reach this function, and may call or launch it.
  virtual void noteEscape(const clang::FunctionDecl &) {}
  /// Run around each entry point; the second also when a limit has ended it.
  virtual void beginEntry() {}
  virtual void endEntry() {}
  /// Runs `body`, which stands for the whole life of another thread of the host.
  virtual void runThread(llvm::function_ref<void()> body) { body(); }
  /// Runs after the entry points: the place to evaluate kernels that none of them launched.
  virtual void finish() {}
};

} // namespace hetcheck
