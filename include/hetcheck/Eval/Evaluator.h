// The evaluator of C and C++: walks the AST and drives the machine.
// The members that ApiContext passes on are described there.
#pragma once

#include "hetcheck/Eval/ApiContext.h"
#include "hetcheck/Machine/Control.h"

#include <clang/AST/TypeOrdering.h>

namespace hetcheck {

class Linker;
class Assignments;
struct Assignment;

class Evaluator {
public:
  /// With no `files`, the unit is read alone.
  Evaluator(Unit &unit, Program &program, const AnalysisOptions &options,
            OtherFiles *files = nullptr);
  Evaluator(const Evaluator &) = delete;
  Evaluator &operator=(const Evaluator &) = delete;
  ~Evaluator();

  ApiContext &apiContext() { return machine_; }

  // Setting up (Registry.cpp)

  void add(std::unique_ptr<Api> api) { apis_.push_back(std::move(api)); }
  void on(llvm::StringRef names, const Handler &handler, Relevance relevance = Relevance::Plain);
  void follow(llvm::StringRef names);
  bool isModelled(const clang::FunctionDecl &function);
  bool isLibrary(const clang::Decl &declaration);
  const Wrapper *wrapperFor(const clang::FunctionDecl &function);

  // Running (Entries.cpp)

  /// Surveys the unit, runs every entry point and lets the APIs finish.
  void evaluateUnit();
  void runConcretely(std::vector<PinnedInputs> choices) { concreteChoices_ = std::move(choices); }
  const PinnedInputs *pinned() const { return pinned_; }
  bool wasEntered(const clang::FunctionDecl &function) const {
    return entered_.contains(&function);
  }
  void runEntry(std::string name, llvm::function_ref<void()> body);
  std::size_t declareKernel(llvm::StringRef name, clang::SourceLocation location);
  void within(Unit &other, llvm::function_ref<void()> body);
  void detached(const clang::FunctionDecl *function, const Site *caller,
                llvm::function_ref<void()> body);
  void runThread(llvm::function_ref<void()> body, std::size_t firstApi = 0);
  void addGlobal(Term address) { mutableGlobals_.emplace_back(address, nullptr); }
  const clang::FunctionDecl *currentFunction() const { return frame_->function; }
  Argument inputArgument(const clang::ParmVarDecl &parameter, Fill fill = Fill::Input);
  Unit &unit() { return *unit_; }
  clang::ASTContext &context() { return unit_->context(); }
  const AnalysisOptions &options() const { return options_; }
  const Site *here();
  void setLocation(clang::SourceLocation location) { location_ = location; }

  // Other sources (Links.cpp)

  Unit &unitOf(const clang::Decl &declaration);
  OtherFiles *otherFiles();
  /// All whose code may have run. They last as long as this does.
  std::vector<Unit *> units() const;
  const clang::FunctionDecl *definitionOf(const clang::FunctionDecl &function);
  const clang::FunctionDecl *exportedKernel(llvm::StringRef name);
  void noteUnfollowed(const clang::FunctionDecl &function);

  // The program's names for memory and inputs, which messages use (Naming.cpp)

  /// `value` has been loaded from `place` or stored to it.
  void nameAfter(Term value, const clang::Expr &place);
  /// The same for the pointer that an object of a library's class starts with.
  void nameHeld(Term address, const clang::Expr &place);
  void nameHeld(Term address, const clang::VarDecl &variable);
  void nameByPlaces();

  // Types and names (Types.cpp, Registry.cpp)

  static bool isScalar(clang::QualType type);
  ScalarType scalarType(clang::QualType type);
  std::int64_t sizeOf(clang::QualType type);
  Term dynamicSizeOf(clang::QualType type);
  static clang::QualType elementOf(clang::QualType type);
  std::int64_t offsetOf(const clang::FieldDecl &field);
  std::optional<Argument> field(Term object, clang::QualType type, llvm::StringRef name);
  Term fieldValue(Term object, clang::QualType type, llvm::StringRef name);
  llvm::StringRef nameOf(const clang::NamedDecl &declaration);
  llvm::StringRef className(clang::QualType type);
  static std::optional<Int> integerArgument(clang::QualType specialisation, unsigned index);
  static clang::QualType typeArgument(clang::QualType specialisation, unsigned index);

  // Expressions (Expressions.cpp, Operators.cpp, Variables.cpp, Initialisers.cpp)

  Term evaluate(const clang::Expr *expression);
  Term value(const clang::Expr *expression);
  void initialise(Term address, clang::QualType type, const clang::Expr *initialiser);
  Term temporary(clang::QualType type);
  Term materialise(Term value, clang::QualType type);
  Term allocateTyped(Space space, std::string_view name, clang::QualType type, Fill fill);
  Term advance(Term pointer, Term index, clang::QualType element);
  Term isSet(Term pointer);
  /// The same as the program tests it: what unfollowed code returned may be null too.
  Term testPointer(Term pointer) { return both(isSet(pointer), machine_.isPresent(pointer)); }
  Term named(Term value, Term address, ScalarType type);
  void noteOperation(Operator op, Term left, Term right);
  Term addressOf(const clang::ValueDecl &declaration);
  Term bind(const clang::ValueDecl &variable, Term address);
  const clang::StringLiteral *literalAt(Term address);

  // Calls (Calls.cpp, Objects.cpp)

  Term enter(const clang::FunctionDecl &function, Term self, std::span<const Argument> arguments,
             Term result = {});
  void enterKernel(const clang::FunctionDecl &function, std::optional<Argument> functor,
                   std::span<const Argument> arguments);
  static std::vector<const clang::CXXMethodDecl *> callOperators(clang::QualType functor);
  std::optional<Term> invoke(const Argument &callable, std::span<const Argument> arguments,
                             Term result = {});
  const clang::FunctionDecl *functionAt(Term address);
  Term opaque(Call &call);
  Term digest(const Argument &argument);
  bool construct(Term address, clang::QualType type, std::span<const Argument> arguments);
  void destroy(Term address, clang::QualType type);
  void destroyObject(Term address, clang::QualType type);
  void destroyAll(Term address, clang::QualType type, Term count);

  // Statements (Statements.cpp, Loops.cpp)

  void execute(const clang::Stmt *statement);
  void scoped(llvm::function_ref<void()> body);
  void executeIteration(const clang::Stmt *body);
  void noteParseErrors(clang::SourceLocation from, clang::SourceLocation to);
  /// For a call whose body is not run: it may lead to a handler.
  void mayThrow(const clang::FunctionDecl &callee);

private:
  struct Cleanup {
    Term address;
    /// Null if there is no destructor to run.
    clang::QualType type;
    /// The guard under which a temporary was made; null for variables.
    Term guard;
    /// What the variable's `cleanup` attribute names; null if it has none.
    const clang::FunctionDecl *function = nullptr;
    /// It is under construction: an exception destroys its members, and nothing else does.
    bool isUnfinished = false;
  };
  /// A `try` block that is running.
  struct TryBlock {
    const clang::CXXTryStmt *statement = nullptr;
    std::size_t cleanups = 0, loops = 0;
  };
  /// Where an object of a class with virtual functions or bases lies in its complete object.
  struct Subobject {
    const clang::CXXRecordDecl *complete = nullptr;
    std::int64_t offset = 0;
    /// Until then its virtual functions are not those of the complete object.
    bool isConstructed = false;
  };
  struct JumpTarget {
    Control::Arrivals arrivals;
    std::size_t cleanups = 0;
  };
  /// A compound statement that is running.
  struct Block {
    llvm::ArrayRef<clang::Stmt *> statements;
    /// The one that runs, and the cleanups at its start.
    std::size_t position = 0, cleanups = 0;
    Block *outer = nullptr;
    /// The label that the statements start with, if a jump back to it is their next round.
    const clang::LabelDecl *head = nullptr;
    std::size_t headCleanups = 0;
  };
  struct Frame {
    const clang::FunctionDecl *function = nullptr;
    /// That of its code.
    Unit *unit = nullptr;
    Frame *parent = nullptr;
    clang::SourceLocation callLocation;
    const Site *callSite = nullptr;
    bool isKernel = false;
    bool isLibrary = false;
    /// Whether its loops have a budget each, and are skipped if that does not do.
    bool isSkimmed = false;
    Term self, result;
    /// The condition for entering it.
    Term guard;
    /// What `this` means in a default member initialiser of an aggregate.
    Term aggregate;
    llvm::SmallDenseMap<const clang::ValueDecl *, Term, 8> variables;
    std::size_t cleanups = 0;
    /// Jumps under way. The null label is the function's end.
    llvm::SmallMapVector<const clang::LabelDecl *, JumpTarget, 2> labels;
    /// The innermost.
    Block *block = nullptr;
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
  /// What a field or global is given: the space of new memory, and the queue if it is one.
  struct Given {
    Space space = Space::Unknown;
    std::optional<NewQueue> queue;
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
  std::int64_t measure(clang::QualType type);
  const StandInLayout &standInLayout(const clang::RecordDecl &record);
  static clang::QualType typeOf(const clang::RecordDecl &record);

  // Links.cpp
  /// Whether it is in another unit than the one whose entry points are run.
  bool isLinked(const clang::Decl &declaration);
  bool agree(const clang::RecordDecl *one, const clang::RecordDecl *other, unsigned depth = 0);
  bool agree(const clang::FunctionDecl &declaration, const clang::FunctionDecl &definition);
  /// The variable itself, unless another source defines it.
  const clang::VarDecl *definitionOf(const clang::VarDecl &variable);
  bool isBetterLeftOut(const clang::FunctionDecl &definition);
  /// How much of the steps that other sources may take is used up; 1 or more for all.
  double linkedShare() const;
  /// The same for all steps of the entry point.
  double entryShare() const;
  void noteLinkedLimit();
  /// The arguments in the types of the function's own unit.
  std::vector<Argument> carryOver(const clang::FunctionDecl &function,
                                  std::span<const Argument> arguments);
  /// Runs what a source does before `main`, once in each run of that.
  void startUp(Unit &unit);

  // Libraries.cpp
  /// The object that a method is called on by a caller that is not in sight.
  Term objectFor(const clang::CXXMethodDecl &method, Fill inputs);
  /// Copies what only constructors set. Returns whether that is all.
  bool keepFixedFields(Term to, Term from, const clang::CXXRecordDecl &record);
  /// All stores to a field or global in the project; nothing if some may be out of sight.
  std::optional<std::vector<const Assignment *>> assignmentsTo(const clang::ValueDecl &variable);
  /// One of the constants that the project gives a global; null if it may have other values.
  Term valueGivenTo(const clang::VarDecl &variable);
  /// Makes what an unknown pointer in a field or global leads to what the project ever puts there.
  void recognise(Term pointer, const clang::Expr &place);
  Given tryOut(const Assignment &assignment);

  // Entries.cpp
  void runFunction(const clang::FunctionDecl &function, Fill inputs);
  void runMain(const clang::FunctionDecl &function);
  void spend();
  /// Tells the APIs of the functions that `code` names or leads to, which has not been run as often
  /// or in all the ways that it can be.
  void noteSkipped(const clang::Stmt *code);
  void noteEscape(const clang::FunctionDecl &function);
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
  void storeTo(const clang::Expr &place, Term address, Term value, AccessKind kind);
  Term condition(const clang::Expr *expression);

  // Casts.cpp
  Term evaluateCast(const clang::CastExpr &cast);
  Term evaluateLoad(const clang::Expr *place);
  std::int64_t baseOffset(const clang::CXXRecordDecl &derived, const clang::CXXBaseSpecifier &base);
  std::int64_t baseOffset(const clang::CastExpr &cast, clang::QualType derived);
  Term baseAddress(const clang::CastExpr &cast, Term address, clang::QualType derived);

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
  Term initialiseStatic(const void *key, llvm::function_ref<Term()> make);
  Term captured(const clang::ValueDecl *variable);
  Term thisPointer();
  Outcome libraryVariable(const clang::Expr *base, llvm::StringRef field);
  /// A copy of a library's variable of the work-item's own, such as `threadIdx`; otherwise null.
  Term libraryObject(const clang::VarDecl &variable);
  Term stringObject(const clang::StringLiteral &literal);
  bool isOfOtherProject(const Call &call);
  /// All lose their contents but, unless `alsoInternal`, those private to a source other than
  /// `callee`'s, if that is not the one that runs.
  void loseGlobals(bool alsoInternal, const Unit *callee = nullptr);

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
  Term callThroughPointer(Call &call, Term pointer, Term thisAddress);
  void addArguments(Call &call, llvm::ArrayRef<const clang::Expr *> expressions);
  Term perform(Call &call, Term thisAddress);

  void noteOutputs(const Call &call);
  bool mayRecurse(const clang::FunctionDecl &function) const;
  Term runFrame(Frame &frame, std::span<const Argument> arguments);
  void bindParameter(const clang::ParmVarDecl &parameter, const Argument *argument);

  // Budgets.cpp
  Term enterWithinBudget(Call &call, const clang::FunctionDecl &definition, Term thisAddress);
  /// Undoes `body` and returns false if it takes more steps than code that cannot matter may.
  bool runWithinBudget(llvm::function_ref<void()> body);
  /// Nothing if even that costs too much.
  std::optional<Term> skim(Call &call, const clang::FunctionDecl &definition, Term thisAddress);
  void skimLoop(const clang::Stmt &loop);

  // Arguments.cpp
  void nameArguments(const clang::FunctionDecl &kernel, const std::optional<Argument> &functor,
                     std::span<const Argument> arguments);
  void nameParts(const std::string &name, Term address, clang::QualType type, unsigned depth);

  // Opaque.cpp
  Term opaqueInKernel(Call &call);
  Term opaqueOnHost(Call &call);
  Term unknownResult(Call &call, std::span<const Term> operands);
  void loseThroughStandardClasses(Call &call);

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
  void constructAll(Term address, const clang::CXXConstructExpr &expression, Term count);
  /// Whether destroying the type, or what a library's class holds of it, starts or waits for work.
  bool hasRelevantDestructor(clang::QualType type, unsigned depth = 0);
  void skipDestructors(clang::QualType type);

  // Inheritance.cpp
  void noteCompleteObject(Term address, const clang::CXXRecordDecl &record, bool isConstructed);
  void forEachSubobject(const clang::CXXRecordDecl &record,
                        llvm::function_ref<void(const clang::CXXRecordDecl &, std::int64_t)> visit);
  /// Null if it is not known. Otherwise `address` is left without the choices that the path rules
  /// out.
  const Subobject *subobjectAt(Term &address);
  bool isCompleteObject(Term address, const clang::CXXRecordDecl &record);
  Term baseAddress(Term address, const clang::CXXRecordDecl &derived,
                   const clang::CXXBaseSpecifier &base);
  /// The class itself or its base that is `wanted`, which may be another unit's; null if none is.
  const clang::CXXRecordDecl *partOf(const clang::CXXRecordDecl &record,
                                     const clang::CXXRecordDecl &wanted);
  const clang::CXXMethodDecl *overrider(const clang::CXXMethodDecl &method, Term &self);

  // Exceptions.cpp
  void unwindTo(const TryBlock &block, unsigned handler);
  void executeTry(const clang::CXXTryStmt &statement);
  void evaluateThrow(const clang::CXXThrowExpr &expression);

  // Statements.cpp
  void executeCompound(const clang::CompoundStmt &compound);
  void executeIf(const clang::IfStmt &statement);
  void executeSwitch(const clang::SwitchStmt &statement);
  void executeReturn(const clang::ReturnStmt &statement);

  void executeAssembly(const clang::AsmStmt &statement);
  void jump(JumpTarget &target);
  /// Runs `body`, which may jump to the target that it is given, and lands there.
  void withTarget(llvm::function_ref<void(JumpTarget &)> body);
  void runCleanups(std::size_t downTo, bool isUnwinding = false);

  // Gotos.cpp
  /// Runs statements of one block, and lands the jumps to their labels.
  void executeSequence(llvm::ArrayRef<clang::Stmt *> statements,
                       const clang::LabelDecl *head = nullptr);
  void executeGoto(const clang::GotoStmt &statement);
  /// One round of the loop that jumps back to `head` make. It goes on only where one is taken.
  void executeRound(llvm::ArrayRef<clang::Stmt *> statements, const clang::LabelDecl &head,
                    JumpTarget &exit);

  // Loops.cpp
  void executeLoop(const clang::Stmt &statement);
  void executeLoop(llvm::ArrayRef<clang::Stmt *> statements, const clang::LabelDecl &head);
  bool runAsPoll(const Loop &loop, JumpTarget &exit);
  void runLoop(const Loop &loop, JumpTarget &exit);
  void repeat(const Loop &loop, JumpTarget &exit);
  unsigned unrollLimit(const Loop &loop);
  std::optional<unsigned> countIterations(const Loop &loop, unsigned limit);
  Term iterateOnce(const Loop &loop, JumpTarget &exit);
  Term previewTest(const Loop &loop);
  bool unroll(const Loop &loop, unsigned count, JumpTarget &exit);
  bool peel(const Loop &loop, unsigned count, bool headerDecides, JumpTarget &exit);
  bool tryUnrolling(const Loop &loop, unsigned limit, JumpTarget &exit);
  Term testLoop(const Loop &loop);
  void finishIteration(const Loop &loop);
  void summarise(const Loop &loop, JumpTarget &exit);

  std::string spell(const clang::Expr &place);
  void offerName(Term pointer, bool isMember, llvm::function_ref<std::string()> name);
  Term heldAt(Term address);

  ApiContext machine_;
  Control control_{machine_};
  Unit *unit_;
  const AnalysisOptions &options_;
  std::unique_ptr<Linker> linker_;
  std::unique_ptr<Assignments> assignments_;
  llvm::DenseMap<const clang::FunctionDecl *, const clang::FunctionDecl *> definitions_;
  llvm::DenseMap<std::tuple<const clang::RecordDecl *, const clang::RecordDecl *, unsigned>, bool>
      agreements_;

  llvm::DenseMap<const void *, Given> given_;
  llvm::DenseSet<const Unit *> started_;
  /// How good an object's name is; the lower the better.
  llvm::DenseMap<ObjectId, unsigned> nameRanks_;
  std::vector<std::unique_ptr<Api>> apis_;
  llvm::StringMap<std::deque<Model>> models_;
  std::set<std::string, std::greater<>> prefixes_;
  std::set<std::string, std::less<>> followed_;
  llvm::DenseMap<const clang::NamedDecl *, llvm::StringRef> names_;
  std::deque<std::string> nameStorage_;
  llvm::DenseMap<const clang::Stmt *, bool> relevant_;
  llvm::DenseMap<const clang::Decl *, bool> libraries_;
  llvm::DenseMap<std::pair<const void *, const void *>, Models> modelCache_;
  llvm::DenseMap<std::tuple<const Unit *, unsigned, const Site *, const void *>, const Site *>
      sites_;
  llvm::DenseMap<clang::QualType, std::int64_t> sizes_;
  std::map<Place, std::size_t> kernelsByPlace_;
  std::map<const clang::RecordDecl *, StandInLayout> standInLayouts_;
  llvm::DenseSet<const clang::FunctionDecl *> entered_, escaped_;
  /// The stand-ins that only some work-items of a group call.
  llvm::DenseSet<const clang::FunctionDecl *> calledDivergently_;
  llvm::DenseMap<const clang::Decl *, Term> unknownValues_;
  /// The expression that the current statement is, whose value nothing uses.
  const clang::Expr *discarded_ = nullptr;

  Frame *frame_ = nullptr;
  clang::SourceLocation location_;
  std::vector<Cleanup> cleanups_;
  std::vector<TryBlock> tryBlocks_;
  /// What the innermost handler that is running has caught; null if that is not known.
  clang::QualType caught_;
  /// Temporaries that a reference being declared keeps alive.
  std::vector<Cleanup> extended_;
  llvm::DenseMap<const clang::OpaqueValueExpr *, Term> opaqueValues_;
  llvm::DenseMap<const void *, Term> globals_;
  /// The globals that may change, each with its unit if no other can name it.
  std::vector<std::pair<Term, const Unit *>> mutableGlobals_;
  /// The other sources whose code was not always followed.
  llvm::DenseSet<const Unit *> disturbed_;
  llvm::DenseMap<ObjectId, const clang::FunctionDecl *> functions_;
  llvm::DenseMap<ObjectId, const clang::StringLiteral *> literals_;
  TermMap<Subobject> subobjects_;
  llvm::DenseSet<const clang::FunctionDecl *> tooCostly_;
  /// Whether code that was not followed may have changed the program's globals.
  bool externalsAreUnknown_ = false, internalsAreUnknown_ = false;

  std::vector<PinnedInputs> concreteChoices_;
  const PinnedInputs *pinned_ = nullptr;
  std::uint64_t steps_ = 0;
  std::uint64_t stepLimit_ = 0;
  /// Those taken in other sources: from all entry points, from the current one, and by its host
  /// code.
  std::uint64_t linkedSteps_ = 0, linkedStepsOfRun_ = 0, linkedHostSteps_ = 0;
  /// The run has entered another source past the limit on those.
  bool skipsLinkedKernels_ = false;
  /// The step at which the function that cannot matter is given up on; 0 outside one.
  std::uint64_t budgetEnd_ = 0;
  /// The same for the outermost function that is being skimmed.
  std::uint64_t skimEnd_ = 0;
  unsigned depth_ = 0;
  /// The product of the trip counts of the loops being unrolled, on the host and in the kernel.
  std::array<unsigned, 2> unrolled_{1, 1};
};

} // namespace hetcheck
