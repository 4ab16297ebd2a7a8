// All that the model of a library can do: drive the machine, and have the evaluator run code.
//
// A scalar is a term. An aggregate always lives in memory and is handled by its address.
#pragma once

#include "hetcheck/Eval/Api.h"
#include "hetcheck/Frontend/Unit.h"
#include "hetcheck/Machine/Machine.h"
#include "hetcheck/Model/Options.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringMap.h>

namespace hetcheck {

class Evaluator;
class OtherFiles;

/// Marks a call that starts or orders heterogeneous work. Functions that lead to one are entry
/// points and are always followed, and loops around one have their first iterations run one by one.
enum class Relevance : std::uint8_t { Plain, Relevant };

/// The values that a concrete run gives to its inputs.
struct PinnedInputs {
  Int argumentCount = 1;
  Int number = 4;
  /// Options make the program's largest size this many times the others; 0 keeps the defaults.
  Int spread = 0;
};

class ApiContext final : public Machine {
public:
  ApiContext(Evaluator &evaluator, Program &program) : Machine(program), evaluator_(evaluator) {}

  // Setting up

  using Machine::add;
  void add(std::unique_ptr<Api> api);
  /// The one `State` that the models of a library share.
  template <typename State> State &shared() {
    static constexpr char Key = 0;
    std::shared_ptr<void> &state = shared_[&Key];
    if (!state) state = std::make_shared<State>();
    return *static_cast<State *>(state.get());
  }
  /// Models the library functions, or functions with no body, that `names` lists between spaces.
  /// A name is qualified, without template arguments and inline namespaces; every implementation's
  /// SYCL namespace is "sycl". For a call the models are asked in this order: "class::member" and
  /// "class::*" for the class that it is written on (for a free operator, that of its first class
  /// operand), the callee's own name, each "prefix*" that it starts with, and "namespace::*" for
  /// the outermost one. Of two models of one name, the later is asked first.
  void on(llvm::StringRef names, const Handler &handler, Relevance relevance = Relevance::Plain);
  /// Lets the evaluator enter these library functions, or all members of these classes or
  /// namespaces.
  void follow(llvm::StringRef names);
  /// Whether a model has the function's name, or a prefix of it.
  bool isModelled(const clang::FunctionDecl &function);
  bool isLibrary(const clang::Decl &declaration);
  /// What the configuration says that a function does; null if it says nothing. The models of
  /// the name "(wrapper)" are asked for such a function, in place of its body.
  const Wrapper *wrapperFor(const clang::FunctionDecl &function);

  // Running

  /// Makes the entry points run concretely, trying each choice in turn until one gives a complete
  /// run with events. Call it from Api::survey.
  void runConcretely(std::vector<PinnedInputs> choices);
  /// Null unless the current run is concrete.
  const PinnedInputs *pinned() const;
  /// Whether any run has entered the function.
  bool wasEntered(const clang::FunctionDecl &function) const;
  /// Runs `body` as a further entry point, from a fresh state.
  void runEntry(std::string name, llvm::function_ref<void()> body);
  /// Registers the kernel written at `location`, once, and returns its index in Program::kernels.
  std::size_t declareKernel(llvm::StringRef name, clang::SourceLocation location);
  /// Runs `body` on the declarations of another unit, which must outlive the evaluator's use.
  void within(Unit &other, llvm::function_ref<void()> body);
  /// Runs `body` as code of `function`, called from `caller`, apart from the calls under way and
  /// with no variable bound: a task that starts after its creator has moved on.
  void detached(const clang::FunctionDecl *function, const Site *caller,
                llvm::function_ref<void()> body);
  /// Runs `body` at once, as another thread of the host. If it never ends, its effects on memory
  /// are undone.
  void runThread(llvm::function_ref<void()> body);
  /// A library's own state, which all code that is not followed may change.
  void addGlobal(Term address);
  /// Null outside any function.
  const clang::FunctionDecl *currentFunction() const;
  /// An argument that nothing is known of.
  Argument inputArgument(const clang::ParmVarDecl &parameter, Fill fill = Fill::Input);
  /// That of the code that is running.
  Unit &unit();
  Unit &unitOf(const clang::Decl &declaration);
  /// The rest of the project; null if the file is read alone.
  OtherFiles *otherFiles();
  /// In this unit, or in another source of the program. Null if there is none.
  const clang::FunctionDecl *definitionOf(const clang::FunctionDecl &function);
  /// The CUDA or HIP kernel that a module would have under this name; null unless there is just
  /// one.
  const clang::FunctionDecl *exportedKernel(llvm::StringRef name);
  /// A function or kernel of another file may run in a way that the model lacks.
  void noteUnfollowed(const clang::FunctionDecl &function);
  void mayThrow(const clang::FunctionDecl &callee);
  clang::ASTContext &context();
  const AnalysisOptions &options() const;
  const Site *here() override;
  /// Until the next expression is evaluated, records are placed at `location`.
  void setLocation(clang::SourceLocation location);

  // Types and names

  static bool isScalar(clang::QualType type);
  ScalarType scalarType(clang::QualType type);
  /// 1 for void, functions and incomplete types.
  std::int64_t sizeOf(clang::QualType type);
  /// Also of variable-length arrays.
  Term dynamicSizeOf(clang::QualType type);
  /// The innermost element of an array, and any other type itself.
  static clang::QualType elementOf(clang::QualType type);
  std::int64_t offsetOf(const clang::FieldDecl &field);
  /// The address and type of a named field, also of a base class; nothing if there is none.
  std::optional<Argument> field(Term object, clang::QualType type, llvm::StringRef name);
  /// The scalar in a named field; lost if there is no such field.
  Term fieldValue(Term object, clang::QualType type, llvm::StringRef name);
  /// The name by which `on` knows a function or class.
  llvm::StringRef nameOf(const clang::NamedDecl &declaration);
  llvm::StringRef className(clang::QualType type);
  static std::optional<Int> integerArgument(clang::QualType specialisation, unsigned index);
  /// Null if there is none.
  static clang::QualType typeArgument(clang::QualType specialisation, unsigned index);

  // Expressions

  /// The value of a scalar prvalue, and otherwise an address.
  Term evaluate(const clang::Expr *expression);
  /// The scalar value, loaded if need be.
  Term value(const clang::Expr *expression);
  /// An object that lives to the end of the full expression. No destructor is run on it.
  Term temporary(clang::QualType type);
  /// A temporary that holds a scalar.
  Term materialise(Term value, clang::QualType type);
  /// Names, shapes and sizes a new object after `type`.
  Term allocateTyped(Space space, std::string_view name, clang::QualType type, Fill fill);
  /// `pointer + index`, for elements of `element`.
  Term advance(Term pointer, Term index, clang::QualType element);
  /// `pointer != nullptr`.
  Term isSet(Term pointer);
  /// Tags an integer that has no extent yet with the variable or field at `address`.
  Term named(Term value, Term address, ScalarType type);
  /// Records a comparison or division on a work-item's ids for the axis checks.
  void noteOperation(Operator op, Term left, Term right);
  Term addressOf(const clang::ValueDecl &declaration);
  /// Makes a variable of the current function stand for `address`; null undoes that. Returns what
  /// it stood for.
  Term bind(const clang::ValueDecl &variable, Term address);
  /// Where the characters at `address` are written, if it points into a string literal.
  const clang::StringLiteral *literalAt(Term address);

  // Calls

  /// Runs a function's body. `result` is where an aggregate result goes.
  Term enter(const clang::FunctionDecl &function, Term self, std::span<const Argument> arguments,
             Term result = {});
  /// Like `enter`, as the body of a kernel: arguments are copied into private memory.
  void enterKernel(const clang::FunctionDecl &function, std::optional<Argument> functor,
                   std::span<const Argument> arguments);
  /// The call operators of a lambda or functor that have a body, instances of templates included.
  static std::vector<const clang::CXXMethodDecl *> callOperators(clang::QualType functor);
  /// Calls a functor, a function or a pointer to one. A member's object is the first argument.
  /// Nothing if it has neither a body nor a model.
  std::optional<Term> invoke(const Argument &callable, std::span<const Argument> arguments,
                             Term result = {});
  const clang::FunctionDecl *functionAt(Term address);
  /// The default for a call that is not followed: what it can reach is lost.
  Term opaque(Call &call);
  /// One term that stands for an argument's whole value, to tell whether two values agree.
  Term digest(const Argument &argument);
  /// Calls the constructor that best fits the arguments; false if none does.
  bool construct(Term address, clang::QualType type, std::span<const Argument> arguments);
  void destroy(Term address, clang::QualType type);
  /// As `delete` does: the whole object, if `type` is that of a polymorphic base.
  void destroyObject(Term address, clang::QualType type);
  /// Destroys `count` objects in a row. If they are too many, or `count` is null, their destructors
  /// are code that was not followed.
  void destroyAll(Term address, clang::QualType type, Term count);

  // Statements

  void execute(const clang::Stmt *statement);
  /// Runs `body`, then destroys the variables and temporaries that it made.
  void scoped(llvm::function_ref<void()> body);
  /// Runs `body` in a scope of its own; a `continue` in it ends it.
  void executeIteration(const clang::Stmt *body);
  /// If the text between the two has an error, it may have done anything.
  void noteParseErrors(clang::SourceLocation from, clang::SourceLocation to);

private:
  Evaluator &evaluator_;
  std::map<const void *, std::shared_ptr<void>> shared_;
};

} // namespace hetcheck
