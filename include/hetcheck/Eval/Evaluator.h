// The evaluator of C and C++: walks the AST and drives the machine.
//
// A scalar is a term. An aggregate always lives in memory and is handled by its address.
#pragma once

#include "hetcheck/Eval/Api.h"
#include "hetcheck/Eval/Machine.h"
#include "hetcheck/Frontend/Unit.h"
#include "hetcheck/Model/Options.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringMap.h>

namespace hetcheck {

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

class Evaluator : public Machine {
public:
  Evaluator(Unit &unit, Program &program, const AnalysisOptions &options);

  // Setting up (Registry.cpp)

  void add(std::unique_ptr<Api> api) { apis_.push_back(std::move(api)); }
  /// Models the library functions, or functions with no body, that `names` lists between spaces.
  /// A name is qualified, without template arguments and inline namespaces; every implementation's
  /// SYCL namespace is "sycl". For a call the models are asked in this order: "class::member" and
  /// "class::*" for the class that it is written on (for a free operator, that of its first class
  /// operand), the callee's own name, and "namespace::*" for the outermost one. Of two models of
  /// one name, the later is asked first.
  void on(llvm::StringRef names, const Handler &handler, Relevance relevance = Relevance::Plain);
  /// Lets the evaluator enter these library functions, or all members of these classes.
  void follow(llvm::StringRef names);
  bool isLibrary(const clang::Decl &declaration);
  /// What the configuration says that a function does; null if it says nothing. The models of
  /// the name "(wrapper)" are asked for such a function, in place of its body.
  const Wrapper *wrapperFor(const clang::FunctionDecl &function);

  // Running (Entries.cpp)

  /// Surveys the unit, runs every entry point and lets the APIs finish.
  void evaluateUnit();
  /// Makes the entry points run concretely, trying each choice in turn until one gives a complete
  /// run with events. Call it from Api::survey.
  void runConcretely(std::vector<PinnedInputs> choices) { concreteChoices_ = std::move(choices); }
  /// Null unless the current run is concrete.
  const PinnedInputs *pinned() const { return pinned_; }
  /// Whether any run has entered the function.
  bool wasEntered(const clang::FunctionDecl &function) const {
    return entered_.contains(&function);
  }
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
  /// Null outside any function.
  const clang::FunctionDecl *currentFunction() const { return frame_->function; }
  /// An argument that nothing is known of.
  Argument inputArgument(const clang::ParmVarDecl &parameter, Fill fill = Fill::Input);

  Unit &unit() { return *unit_; }
  clang::ASTContext &context() { return unit_->context(); }
  const AnalysisOptions &options() const { return options_; }
  const Site *here() override;
  /// Until the next expression is evaluated, records are placed at `location`.
  void setLocation(clang::SourceLocation location) { location_ = location; }

  // Types and names (Types.cpp, Registry.cpp)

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

  // Expressions (Expressions.cpp, Operators.cpp, Variables.cpp, Initialisers.cpp)

  /// The value of a scalar prvalue, and otherwise an address.
  Term evaluate(const clang::Expr *expression);
  /// The scalar value, loaded if need be.
  Term value(const clang::Expr *expression);
  void initialise(Term address, clang::QualType type, const clang::Expr *initialiser);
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

  // Calls (Calls.cpp, Objects.cpp)

  /// Runs a function's body. `result` is where an aggregate result goes.
  Term enter(const clang::FunctionDecl &function, Term self, std::span<const Argument> arguments,
             Term result = {});
  /// Like `enter`, as the body of a kernel: arguments are copied into private memory.
  void enterKernel(const clang::FunctionDecl &function, std::optional<Argument> functor,
                   std::span<const Argument> arguments);
  /// The call operators of a lambda or functor that have a body, instances of templates included.
  static std::vector<const clang::CXXMethodDecl *> callOperators(clang::QualType functor);
  /// Calls a functor, a function or a pointer to one. Nothing if it has no body.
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

  // Statements (Statements.cpp, Loops.cpp)

  void execute(const clang::Stmt *statement);
  /// Runs `body`, then destroys the variables and temporaries that it made.
  void scoped(llvm::function_ref<void()> body);
  /// Runs `body` in a scope of its own; a `continue` in it ends it.
  void executeIteration(const clang::Stmt *body);
  /// If the text between the two has an error, it may have done anything.
  void noteParseErrors(clang::SourceLocation from, clang::SourceLocation to);

private:
  struct Cleanup {
    Term address;
    /// Null if there is no destructor to run.
    clang::QualType type;
    /// The guard under which a temporary was made; null for variables.
    Term guard;
  };
  struct JumpTarget {
    State arrived;
    std::size_t cleanups = 0;
    unsigned jumps = 0;
  };
  struct Frame {
    const clang::FunctionDecl *function = nullptr;
    Frame *parent = nullptr;
    clang::SourceLocation callLocation;
    const Site *callSite = nullptr;
    bool isKernel = false;
    bool isLibrary = false;
    Term self, result;
    /// The condition for entering it.
    Term guard;
    /// What `this` means in a default member initialiser of an aggregate.
    Term aggregate;
    llvm::SmallDenseMap<const clang::ValueDecl *, Term, 8> variables;
    std::size_t cleanups = 0;
    /// Forward jumps under way. The null label is the function's end.
    llvm::SmallMapVector<const clang::LabelDecl *, JumpTarget, 2> labels;
    JumpTarget *breakTarget = nullptr;
    JumpTarget *continueTarget = nullptr;
  };
  struct Model {
    Handler handler;
    Relevance relevance;
  };
  /// Keeps the parts of a record apart, where an error has left it with no layout.
  struct StandInLayout {
    std::int64_t size = 1;
    /// By field or base specifier.
    llvm::DenseMap<const void *, std::int64_t> offsets;
  };
  struct Loop;
  /// Thrown when a function that cannot matter has used up its steps.
  struct OverBudget {};
  using Models = llvm::SmallVector<const Model *, 4>;

  // Registry.cpp
  Outcome dispatch(Call &call);
  Models modelsFor(const clang::FunctionDecl &callee, clang::QualType owner);
  static llvm::StringRef memberName(const clang::FunctionDecl &function);
  bool isFollowed(const clang::FunctionDecl &function);
  bool isRelevant(const clang::Stmt *statement);
  bool isRelevant(const clang::FunctionDecl &function);
  bool leadsToRelevant(const clang::Stmt *statement);
  bool isRelevantCall(const clang::FunctionDecl &callee, clang::QualType owner);

  // Types.cpp
  const StandInLayout &standInLayout(const clang::RecordDecl &record);

  // Entries.cpp
  void runFunction(const clang::FunctionDecl &function, Fill inputs);
  void runMain(const clang::FunctionDecl &function);
  void spend();
  const Site *siteAt(clang::SourceLocation location, Frame *frame);

  // Expressions.cpp
  Term evaluateOther(const clang::Expr *expression);
  Term evaluateMember(const clang::MemberExpr &member);
  Term evaluateSubscript(const clang::ArraySubscriptExpr &subscript, bool isAccessed,
                         Indexing *outer = nullptr);
  Term evaluateConditional(const clang::AbstractConditionalOperator &choice,
                           llvm::function_ref<Term(const clang::Expr *)> arm);
  Term evaluateStatements(const clang::StmtExpr &statements, Term result);
  Term evaluateTemporary(const clang::MaterializeTemporaryExpr &expression);
  Term evaluateSize(const clang::UnaryExprOrTypeTraitExpr &expression);
  Term evaluateAtomic(const clang::AtomicExpr &expression);
  std::optional<Term> folded(const clang::Expr &expression);
  Term giveUp(const clang::Expr &expression);
  Term loadFrom(const clang::Expr &place, Term address);
  void namePointee(Term pointer, const clang::Expr &place);
  void storeTo(const clang::Expr &place, Term address, Term value, AccessKind kind);
  Term condition(const clang::Expr *expression);

  // Casts.cpp
  Term evaluateCast(const clang::CastExpr &cast);
  Term evaluateLoad(const clang::Expr *place);
  std::int64_t baseOffset(const clang::CXXRecordDecl &derived, const clang::CXXBaseSpecifier &base);
  std::int64_t baseOffset(const clang::CastExpr &cast, clang::QualType derived);

  // Operators.cpp
  Term evaluateUnary(const clang::UnaryOperator &unary);
  Term evaluateStep(const clang::UnaryOperator &unary);
  Term evaluateBinary(const clang::BinaryOperator &binary);
  Term evaluateAssignment(const clang::BinaryOperator &assignment);
  Term evaluateLogical(const clang::BinaryOperator &binary);
  Term operate(clang::BinaryOperatorKind opcode, Term left, clang::QualType leftType, Term right,
               clang::QualType rightType);

  // Vectors.cpp
  void initialiseVector(Term address, const clang::Expr &expression);
  Term evaluateSwizzle(const clang::ExtVectorElementExpr &swizzle);
  Term assignVector(const clang::BinaryOperator &assignment);
  std::vector<Term> lanesOf(const clang::Expr *expression, std::size_t count);
  std::vector<Term> laneAddresses(const clang::Expr *place);

  // Variables.cpp
  void declare(const clang::VarDecl &variable);
  Term global(const clang::VarDecl &variable);
  Term sharedVariable(const clang::VarDecl &variable);
  Term outsideOfTime(const void *key, llvm::function_ref<Term()> make);
  Term captured(const clang::ValueDecl *variable);
  Term thisPointer();
  Outcome libraryVariable(const clang::Expr *base, llvm::StringRef field);
  Term stringObject(const clang::StringLiteral &literal);
  void loseGlobals(bool alsoInternal);

  // Initialisers.cpp
  void initialiseAggregate(Term address, const clang::Expr *expression);
  bool initialiseFromCast(Term address, const clang::CastExpr &cast);
  void initialiseList(Term address, clang::QualType type, llvm::ArrayRef<clang::Expr *> items,
                      const clang::Expr *filler, const clang::FieldDecl *unionField);
  void initialiseArray(Term address, clang::QualType type, llvm::ArrayRef<clang::Expr *> items,
                       const clang::Expr *filler);
  void initialiseText(Term address, std::int64_t size, const clang::StringLiteral &literal);
  void initialiseField(Term object, const clang::FieldDecl &field, const clang::Expr *initialiser);

  // Calls.cpp
  Term evaluateCall(const clang::CallExpr &expression, Term result);
  Term evaluateObject(Call &call, const clang::Expr *object);
  Term callThroughPointer(Call &call, Term pointer);
  void addArguments(Call &call, llvm::ArrayRef<const clang::Expr *> expressions);
  Term perform(Call &call, Term thisAddress);
  Term enterWithinBudget(Call &call, const clang::FunctionDecl &definition, Term thisAddress);
  bool mayRecurse(const clang::FunctionDecl &function) const;
  Term runFrame(Frame &frame, std::span<const Argument> arguments);
  void bindParameter(const clang::ParmVarDecl &parameter, const Argument *argument);

  // Opaque.cpp
  Term opaqueInKernel(Call &call);
  Term opaqueOnHost(Call &call);
  Term unknownResult(Call &call, std::span<const Term> operands);

  // StandIns.cpp
  void notePremises(const clang::FunctionDecl &function);
  /// Null unless the declaration is a stand-in, or has lost its value to a parse error.
  Term unknownValueOf(const clang::DeclRefExpr &reference);
  /// The same unknown on every call.
  Term unknownOf(const clang::NamedDecl &declaration, Interval range);
  Term callStandIn(Call &call);
  /// Nothing unless it is one of the operators and conversions of a value of unknown type.
  Outcome operateOnUnknown(Call &call);

  // Objects.cpp
  void evaluateConstruct(Term address, const clang::CXXConstructExpr &expression);
  void initialiseMembers(const clang::CXXConstructorDecl &constructor,
                         std::span<const Argument> arguments);
  void destroyMembers(const clang::CXXRecordDecl &record, Term self);
  Term evaluateNew(const clang::CXXNewExpr &expression);
  void evaluateDelete(const clang::CXXDeleteExpr &expression);
  const clang::CXXMethodDecl *overrider(const clang::CXXMethodDecl &method, Term &self);

  // Statements.cpp
  void executeCompound(const clang::CompoundStmt &compound);
  void executeIf(const clang::IfStmt &statement);
  void executeSwitch(const clang::SwitchStmt &statement);
  void executeReturn(const clang::ReturnStmt &statement);
  void executeGoto(const clang::GotoStmt &statement);
  void executeAssembly(const clang::AsmStmt &statement);
  void jump(JumpTarget &target);
  void land(JumpTarget &target);
  /// Runs `body`, which may jump to the target that it is given, and lands there.
  void withTarget(llvm::function_ref<void(JumpTarget &)> body);
  void runCleanups(std::size_t downTo);

  // Loops.cpp
  void executeLoop(const clang::Stmt &statement);
  void runLoop(const Loop &loop, JumpTarget &exit);
  unsigned unrollLimit(const Loop &loop);
  std::optional<unsigned> countIterations(const Loop &loop, unsigned limit);
  Term iterateOnce(const Loop &loop, JumpTarget &exit);
  Term previewTest(const Loop &loop);
  bool unroll(const Loop &loop, unsigned count, JumpTarget &exit);
  bool tryUnrolling(const Loop &loop, unsigned limit, JumpTarget &exit);
  Term testLoop(const Loop &loop);
  void finishIteration(const Loop &loop);
  void summarise(const Loop &loop, JumpTarget &exit);

  Unit *unit_;
  const AnalysisOptions &options_;
  std::vector<std::unique_ptr<Api>> apis_;
  llvm::StringMap<std::deque<Model>> models_;
  std::set<std::string, std::less<>> followed_;
  llvm::DenseMap<const clang::NamedDecl *, llvm::StringRef> names_;
  std::deque<std::string> nameStorage_;
  llvm::DenseMap<const clang::Stmt *, bool> relevant_;
  llvm::DenseMap<const clang::Decl *, bool> libraries_;
  llvm::DenseMap<std::pair<const void *, const void *>, Models> modelCache_;
  std::map<std::tuple<const Unit *, unsigned, const Site *, const void *>, const Site *> sites_;
  std::map<Place, std::size_t> kernelsByPlace_;
  std::map<const clang::RecordDecl *, StandInLayout> standInLayouts_;
  llvm::DenseSet<const clang::FunctionDecl *> entered_;
  llvm::DenseMap<const clang::Decl *, Term> unknownValues_;
  /// The expression that the current statement is, whose value nothing uses.
  const clang::Expr *discarded_ = nullptr;

  Frame *frame_ = nullptr;
  clang::SourceLocation location_;
  std::vector<Cleanup> cleanups_;
  /// Temporaries that a reference being declared keeps alive.
  std::vector<Cleanup> extended_;
  llvm::DenseMap<const clang::OpaqueValueExpr *, Term> opaqueValues_;
  llvm::DenseMap<const void *, Term> globals_;
  /// The globals that may change, and whether other files can name each.
  std::vector<std::pair<Term, bool>> mutableGlobals_;
  llvm::DenseMap<ObjectId, const clang::FunctionDecl *> functions_;
  llvm::DenseMap<ObjectId, const clang::StringLiteral *> literals_;
  TermMap<const clang::CXXRecordDecl *> dynamicTypes_;
  llvm::DenseSet<const clang::FunctionDecl *> tooCostly_;
  /// Whether code that was not followed may have changed the program's globals.
  bool externalsAreUnknown_ = false, internalsAreUnknown_ = false;

  std::vector<PinnedInputs> concreteChoices_;
  const PinnedInputs *pinned_ = nullptr;
  std::uint64_t steps_ = 0;
  std::uint64_t stepLimit_ = 0;
  /// The step at which the function that cannot matter is given up on; 0 outside one.
  std::uint64_t budgetEnd_ = 0;
  unsigned depth_ = 0;
  /// The product of the trip counts of the loops being unrolled, on the host and in the kernel.
  std::array<unsigned, 2> unrolled_{1, 1};
};

} // namespace hetcheck
