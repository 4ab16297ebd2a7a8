// Decides how each loop is run: unrolled, summarised, or peeled and then summarised.
#include "hetcheck/Eval/Evaluator.h"
#include "hetcheck/Machine/LoopSummary.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Support/SaveAndRestore.h>

namespace hetcheck {
using namespace clang;
namespace {

/// Iterations of one loop, and of a nest of loops, that are run one by one.
struct Limits {
  unsigned loop, nest;
};
/// A summary of a counting loop is exact, so little is gained by unrolling it.
constexpr Limits CountingInKernel{8, 32};
constexpr Limits OtherInKernel{33, 256};
constexpr Limits PlainOnHost{32, 64};
constexpr Limits RelevantOnHost{32, 128};
/// The same once this share of the steps for the entry point, or for other sources, is spent.
constexpr Limits RelevantWhenShort{3, 3};
constexpr double FullDepthShare = 0.15;
constexpr Limits Concrete{1U << 16, 1U << 31};
/// In a concrete run, what unrolling a loop that starts no work may cost.
constexpr Int ConcreteLoopSteps = 200'000;
/// Enough to show what one iteration does to the next, and double buffers to the one after.
constexpr unsigned Peeled = 3;
/// The iterations and steps of a loop that starts no work but makes what later work needs.
constexpr unsigned MaxSetUp = 256;
constexpr std::uint64_t SetUpSteps = 200'000;

/// That one loop of a kernel fills, and is unrolled for.
constexpr unsigned MaxTables = 4;

using Variables = llvm::SmallSetVector<const VarDecl *, 8>;

const VarDecl *variableIn(const Expr *expression) {
  const auto *reference = dyn_cast<DeclRefExpr>(expression->IgnoreParenImpCasts());
  return reference ? dyn_cast<VarDecl>(reference->getDecl()) : nullptr;
}

bool isInOwnTable(const Expr &place) {
  const auto *element = dyn_cast<ArraySubscriptExpr>(place.IgnoreParens());
  const VarDecl *array = element ? variableIn(element->getBase()) : nullptr;
  return array && array->hasLocalStorage() && array->getType()->isConstantArrayType() &&
         place.getType()->isIntegerType();
}

/// What a piece of a loop does, as far as its text shows.
struct Effects {
  Variables assigned, named;
  bool calls = false;
  bool storesIntegers = false;
  /// Stores to the integers of a local array, and to anything else but a variable.
  unsigned tableStores = 0, otherStores = 0;

  void addStore(const Expr &place) {
    storesIntegers |= !place.getType()->isFloatingType();
    ++(isInOwnTable(place) ? tableStores : otherStores);
  }

  /// A summary would lose what such a loop stores.
  ///   for (int i = 0; i < 16; ++i)
  ///     offsets[i] = i * stride;
  bool onlyFillsTable() const {
    return tableStores > 0 && tableStores <= MaxTables && otherStores == 0 && assigned.empty();
  }

  void add(const Stmt *statement) {
    if (!statement) return;
    const Expr *place = nullptr;
    if (const auto *binary = dyn_cast<BinaryOperator>(statement);
        binary && binary->isAssignmentOp())
      place = binary->getLHS();
    else if (const auto *unary = dyn_cast<UnaryOperator>(statement);
             unary && unary->isIncrementDecrementOp())
      place = unary->getSubExpr();
    else if (const auto *reference = dyn_cast<DeclRefExpr>(statement);
             reference && variableIn(reference))
      named.insert(variableIn(reference));
    else if (const auto *call = dyn_cast<CallExpr>(statement))
      calls |= call->getBuiltinCallee() == 0;
    if (place && variableIn(place))
      assigned.insert(variableIn(place));
    else if (place)
      addStore(*place);
    for (const Stmt *child : statement->children()) add(child);
  }
};

/// The sides of a condition `i < n` or `i <= n` that can be evaluated freely.
const BinaryOperator *boundIn(const Expr *condition, const ASTContext &context) {
  const auto *test = condition ? dyn_cast<BinaryOperator>(condition->IgnoreParens()) : nullptr;
  return test && (test->getOpcode() == BO_LT || test->getOpcode() == BO_LE) &&
                 test->getLHS()->getType()->isIntegerType() && !test->HasSideEffects(context)
             ? test
             : nullptr;
}

/// Only integers are summarised exactly.
bool counts(const Expr *increment) {
  if (!increment || increment->getType()->isFloatingType()) return false;
  const auto *binary = dyn_cast<BinaryOperator>(increment->IgnoreParens());
  if (!binary) return true;
  if (binary->isCommaOp()) return counts(binary->getLHS()) && counts(binary->getRHS());
  return binary->getOpcode() == BO_AddAssign || binary->getOpcode() == BO_SubAssign;
}

/// Whether it may jump past the end of the loop's body that it is in, and stay in that loop.
bool skipsAhead(const Stmt *statement, bool isInInnerLoop = false) {
  if (!statement) return false;
  if (isa<LabelStmt>(statement) || (isa<ContinueStmt>(statement) && !isInInnerLoop)) return true;
  isInInnerLoop |= isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(statement);
  return llvm::any_of(statement->children(),
                      [&](const Stmt *child) { return skipsAhead(child, isInInnerLoop); });
}

/// Whether it has a `break` of the loop whose body it is.
bool breaks(const Stmt *statement) {
  if (!statement || isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt, SwitchStmt>(statement))
    return false;
  return isa<BreakStmt>(statement) || llvm::any_of(statement->children(), breaks);
}

/// The last statement of the body, if a `for` loop would have it as its increment.
///   while (i < n) { use(i);   i += step; }
const Expr *incrementOf(const WhileStmt &loop) {
  const auto *body = dyn_cast<CompoundStmt>(loop.getBody());
  const auto *last = body && !body->body_empty() ? dyn_cast<Expr>(body->body_back()) : nullptr;
  if (!last || loop.getConditionVariable()) return nullptr;
  Effects ofLast;
  Effects ofTest;
  ofLast.add(last);
  ofTest.add(loop.getCond());
  const auto declaresOperand = [&](const Stmt *statement) {
    const auto *group = dyn_cast<DeclStmt>(statement);
    return group && llvm::any_of(group->decls(), [&](const Decl *declared) {
             return isa<DecompositionDecl>(declared) || llvm::is_contained(ofLast.named, declared);
           });
  };
  const bool steps = ofLast.assigned.size() == 1 && ofTest.named.contains(ofLast.assigned[0]) &&
                     ofLast.tableStores + ofLast.otherStores == 0;
  return steps && llvm::none_of(body->body(), declaresOperand) && !skipsAhead(body) ? last
                                                                                    : nullptr;
}

const Stmt *withoutLastStatement(const CompoundStmt &body, const ASTContext &context) {
  return CompoundStmt::Create(context, ArrayRef(body.body_begin(), body.size() - 1), {},
                              body.getLBracLoc(), body.getRBracLoc());
}

} // namespace

struct Evaluator::Loop {
  const Stmt *statement = nullptr;
  /// The declarations of a condition's variable, and of a range loop's element.
  const Stmt *conditionVariable = nullptr, *element = nullptr;
  const Expr *condition = nullptr, *increment = nullptr;
  const Stmt *body = nullptr;
  bool testsLast = false;
  Effects ofHeader, ofBody;
  /// In place of all those, for a loop that jumps make.
  ArrayRef<Stmt *> statements;
  const LabelDecl *head = nullptr;
};

void Evaluator::executeLoop(const Stmt &statement) {
  Loop loop{&statement};
  if (const auto *counting = dyn_cast<ForStmt>(&statement)) {
    execute(counting->getInit());
    loop = {&statement,
            counting->getConditionVariableDeclStmt(),
            nullptr,
            counting->getCond(),
            counting->getInc(),
            counting->getBody()};
  } else if (const auto *plain = dyn_cast<WhileStmt>(&statement)) {
    loop = {&statement,
            plain->getConditionVariableDeclStmt(),
            nullptr,
            plain->getCond(),
            incrementOf(*plain),
            plain->getBody()};
    if (loop.increment) loop.body = withoutLastStatement(cast<CompoundStmt>(*loop.body), context());
  } else if (const auto *late = dyn_cast<DoStmt>(&statement)) {
    loop = {&statement, nullptr, nullptr, late->getCond(), nullptr, late->getBody(), true};
  } else {
    const auto &range = cast<CXXForRangeStmt>(statement);
    execute(range.getInit());
    for (const Stmt *part : {range.getRangeStmt(), range.getBeginStmt(), range.getEndStmt()})
      execute(part);
    loop = {&statement,      nullptr,        range.getLoopVarStmt(),
            range.getCond(), range.getInc(), range.getBody()};
  }
  if (!machine_.isLive()) return;
  withTarget([&](JumpTarget &exit) {
    const llvm::SaveAndRestore breaking(frame_->breakTarget, &exit);
    if (loop.testsLast && folded(*loop.condition).value_or(machine_.constant(1)).is(0))
      return executeIteration(loop.body);
    loop.ofHeader.add(loop.condition);
    loop.ofHeader.add(loop.increment);
    loop.ofBody.add(loop.body);
    runLoop(loop, exit);
  });
}

void Evaluator::executeLoop(ArrayRef<Stmt *> statements, const LabelDecl &head) {
  if (!machine_.isLive()) return;
  const auto relevant =
      llvm::find_if(statements, [&](const Stmt *part) { return isRelevant(part); });
  Loop loop{.statement = relevant != statements.end() ? *relevant : statements.front(),
            .statements = statements,
            .head = &head};
  for (const Stmt *statement : statements) loop.ofBody.add(statement);
  withTarget([&](JumpTarget &exit) { runLoop(loop, exit); });
}

// A loop that ends only once some waits have all succeeded is those waits.
//   while (!mbarrier_try_wait_parity(full, phase)) {}
bool Evaluator::runAsPoll(const Loop &loop, JumpTarget &exit) {
  constexpr unsigned All = ~0U, MaxWaits = 4;
  const auto tryOut = [&](llvm::function_ref<bool()> body) {
    const llvm::SaveAndRestore labels(frame_->labels);
    const llvm::SaveAndRestore exits(exit);
    bool result = false;
    control_.trial([&] { result = body(); });
    return result;
  };
  unsigned waits = 0;
  const auto endsOnSuccess = [&] {
    waits = control_.answeringPolls(All, [&] { iterateOnce(loop, exit); });
    return waits > 0 && waits <= MaxWaits &&
           control_.answeringPolls(All, [&] { unroll(loop, 0, exit); }) == 0 && !machine_.isLive();
  };
  const auto goesOnWithout = [&](unsigned failing) {
    const Control::Checkpoint start = control_.checkpoint();
    for (int round = 0; round < 2 && machine_.isLive(); ++round)
      control_.answeringPolls(All & ~(1U << failing), [&] { iterateOnce(loop, exit); });
    const Control::Checkpoint end = control_.checkpoint();
    return machine_.isLive() && end.escapes == start.escapes && end.barriers == start.barriers &&
           llvm::all_of(llvm::drop_begin(machine_.launch()->syncs, start.syncs),
                        [](const Sync &sync) { return sync.kind == Sync::Kind::Wait; }) &&
           llvm::none_of(
               llvm::drop_begin(machine_.launch()->accesses, start.accesses),
               [](const Access &access) { return writes(access.kind) && !isAtomic(access.kind); });
  };
  if (!tryOut(endsOnSuccess)) return false;
  for (unsigned failing = 0; failing < waits; ++failing)
    if (!tryOut([&] { return goesOnWithout(failing); })) return false;
  return endsOnSuccess();
}

unsigned Evaluator::unrollLimit(const Loop &loop) {
  Limits limits = PlainOnHost;
  if (machine_.launch())
    limits =
        counts(loop.increment) && !loop.ofBody.onlyFillsTable() ? CountingInKernel : OtherInKernel;
  else if (pinned_ && !control_.isInSummarisedLoop() &&
           (loop.ofBody.calls || loop.ofBody.storesIntegers || isRelevant(loop.statement)))
    limits = Concrete;
  else if (isRelevant(loop.statement))
    limits =
        std::max(linkedShare(), entryShare()) < FullDepthShare ? RelevantOnHost : RelevantWhenShort;
  return std::min(limits.loop, limits.nest / unrolled_[machine_.launch() != nullptr]);
}

void Evaluator::runLoop(const Loop &loop, JumpTarget &exit) {
  if (!machine_.launch() || !control_.hasBarrierObjects()) return repeat(loop, exit);
  const bool mayPoll = !loop.increment || !loop.condition || loop.ofHeader.calls;
  if (mayPoll && runAsPoll(loop, exit)) return;
  // The waits within belong to this loop, and not to one around it.
  if (control_.answeringPolls(std::nullopt, [&] { repeat(loop, exit); }) == 0 || !mayPoll) return;
  // They were taken to give up, so the loop may have had no end.
  location_ = loop.statement->getBeginLoc();
  machine_.doubtLaunch("a loop around a wait that may give up at line " +
                       std::to_string(here()->place.line));
}

void Evaluator::repeat(const Loop &loop, JumpTarget &exit) {
  unsigned &unrolled = unrolled_[machine_.launch() != nullptr];
  const unsigned limit = unrollLimit(loop);
  const bool headerDecides = loop.increment && !loop.conditionVariable && loop.condition &&
                             llvm::none_of(loop.ofHeader.named, [&](const VarDecl *variable) {
                               return loop.ofBody.assigned.contains(variable);
                             });
  const std::optional<unsigned> count =
      headerDecides && !pinned_ ? countIterations(loop, limit) : std::nullopt;
  if (count) {
    const llvm::SaveAndRestore nested(unrolled, unrolled * std::max(*count, 1U));
    if (unroll(loop, *count, exit)) return;
  } else if ((!headerDecides || pinned_) && tryUnrolling(loop, limit, exit)) {
    return;
  }
  if (!machine_.launch() && isRelevant(loop.statement)) {
    const llvm::SaveAndRestore nested(unrolled, unrolled * 2 * Peeled);
    if (peel(loop, std::min(Peeled, limit / Peeled), headerDecides && !pinned_, exit)) return;
    return summarise(loop, exit);
  }
  summarise(loop, exit);
}

// A loop that only makes handles or waits is cheap, and a summary would lose the table that it
// fills.
//   for (int i = 0; i < 100; ++i)
//     cudaStreamCreate(&streams[i]);
bool Evaluator::peel(const Loop &loop, unsigned count, bool headerDecides, JumpTarget &exit) {
  const std::size_t firstEvent = machine_.run().events.size();
  const std::uint64_t firstStep = steps_;
  if (unroll(loop, count, exit)) return true;
  const auto isCommand = [](const HostEvent &event) {
    return std::holds_alternative<Command>(event.what);
  };
  if (count == 0 || !headerDecides || control_.isInSummarisedLoop() ||
      llvm::any_of(llvm::drop_begin(machine_.run().events, firstEvent), isCommand))
    return false;
  const std::uint64_t affordable = SetUpSteps * count / (steps_ - firstStep + 1) / unrolled_[0];
  const std::optional<unsigned> rest =
      countIterations(loop, std::min<std::uint64_t>(affordable, MaxSetUp));
  return rest && unroll(loop, *rest, exit);
}

Term Evaluator::testLoop(const Loop &loop) {
  execute(loop.conditionVariable);
  if (!loop.condition) return machine_.constant(1);
  const Term test = condition(loop.condition);
  return test.isConstant() || !machine_.isLive() ? test : assuming(test, machine_.guard());
}

void Evaluator::finishIteration(const Loop &loop) {
  scoped([&] {
    execute(loop.element);
    executeIteration(loop.body);
  });
  execute(loop.increment);
}

// Runs the header alone. The count is the most that any work-item can take.
std::optional<unsigned> Evaluator::countIterations(const Loop &loop, unsigned limit) {
  std::optional<unsigned> result;
  control_.trial([&] {
    for (unsigned count = 0; count <= limit && !result && machine_.isLive(); ++count) {
      const Term test = testLoop(loop);
      if (test.is(0)) result = count;
      // Bounds that come from outside would give one guarded copy for each bit of their type.
      if (test.has(trait::Input | trait::Data | trait::HostLost | trait::Lost) &&
          count > CountingInKernel.loop)
        break;
      execute(loop.increment);
    }
  });
  return result;
}

// Runs one iteration, and returns the condition as it stood at its head.
Term Evaluator::iterateOnce(const Loop &loop, JumpTarget &exit) {
  Term test = machine_.constant(1);
  if (loop.head) return executeRound(loop.statements, *loop.head, exit), test;
  scoped([&] {
    if (loop.testsLast) finishIteration(loop);
    if (!machine_.isLive()) return;
    const Term result = testLoop(loop);
    if (!machine_.launch() && !machine_.isTrial() && result.has(trait::HostLost) &&
        isRelevant(loop.statement))
      llvm::append_range(machine_.run().loopTests, conjuncts(result));
    machine_.branch(negation(result), [&] { jump(exit); });
    if (loop.testsLast) return;
    test = result;
    finishIteration(loop);
  });
  return test;
}

// The condition at the head of the next iteration, without its effects.
Term Evaluator::previewTest(const Loop &loop) {
  if (loop.testsLast) return machine_.constant(1);
  Control::Checkpoint start = control_.checkpoint();
  Term test;
  scoped([&] { test = testLoop(loop); });
  control_.restore(std::move(start));
  return test;
}

// True if the loop has ended on every path.
bool Evaluator::unroll(const Loop &loop, unsigned count, JumpTarget &exit) {
  for (; count > 0 && machine_.isLive(); --count) iterateOnce(loop, exit);
  if (machine_.isLive() && previewTest(loop).is(0)) iterateOnce(loop, exit);
  return !machine_.isLive();
}

// Unrolls while it is known whether the loop goes on, and undoes that if it does not end so.
bool Evaluator::tryUnrolling(const Loop &loop, unsigned limit, JumpTarget &exit) {
  Control::Checkpoint before = control_.checkpoint();
  const JumpTarget exitBefore = exit;
  const auto labels = frame_->labels;
  unsigned &unrolled = unrolled_[machine_.launch() != nullptr];
  const llvm::SaveAndRestore nested(unrolled, pinned_ ? unrolled : unrolled * 4);
  const bool isRationed = pinned_ && !isRelevant(loop.statement);
  const BinaryOperator *bound = isRationed ? boundIn(loop.condition, context()) : nullptr;
  const auto distance = [&] {
    return bound ? (value(bound->getRHS()) - value(bound->getLHS())).constant().value_or(0) : 0;
  };
  const Int length = distance();
  const std::uint64_t firstStep = steps_;
  unsigned undecided = 0;
  for (unsigned count = 0; count <= limit && machine_.isLive(); ++count) {
    if (count == 0 && !previewTest(loop).isConstant()) break;
    const unsigned jumps = exit.arrivals.jumps;
    const Term path = control_.state().path;
    iterateOnce(loop, exit);
    if (machine_.isLive() && exit.arrivals.jumps != jumps) {
      // The tasks of a concrete run cannot be undone, and what they showed so far is true.
      if (pinned_ && !isRationed)
        throw LimitReached("a loop around tasks whose end depends on a value that is not known");
      break;
    }
    if (machine_.isLive() && !pinned_ && control_.state().path != path && !frame_->labels.empty())
      break;
    if (!isRationed || !machine_.isLive()) continue;
    // Each way out that depends on data makes every later condition longer.
    undecided += control_.state().path != path;
    const Int stride = count == 0 ? length - distance() : 0;
    const Int expected = stride > 0 ? length / stride : 1;
    if (undecided > Peeled || expected > limit ||
        Int(steps_ - firstStep) * expected > ConcreteLoopSteps)
      break;
  }
  if (!machine_.isLive()) return true;
  control_.restore(std::move(before));
  exit = exitBefore;
  frame_->labels = labels;
  return false;
}

void Evaluator::summarise(const Loop &loop, JumpTarget &exit) {
  LoopSummary summary(machine_);
  for (const Effects *effects : {&loop.ofHeader, &loop.ofBody})
    for (const VarDecl *variable : effects->assigned)
      if (const Term address = frame_->variables.lookup(variable);
          address && isScalar(variable->getType().getNonReferenceType()))
        summary.expectChange(address, scalarType(variable->getType().getNonReferenceType()));
  llvm::SmallSetVector<const LabelDecl *, 2> labels;
  std::vector<State> exits = summary.run([&] {
    const llvm::SaveAndRestore outerLabels(frame_->labels, {});
    JumpTarget broken{{}, exit.cleanups};
    const llvm::SaveAndRestore breaking(frame_->breakTarget,
                                        loop.head ? frame_->breakTarget : &broken);
    const Term test = iterateOnce(loop, broken);
    // What ends it is not modelled, such as a signal or the end of a file. The rest still runs.
    //   while (fread(&record, sizeof record, 1, file) == 1) ++count;
    if (!machine_.launch() && machine_.isLive() && !broken.arrivals.state.isLive() &&
        ((loop.condition && !folded(*loop.condition)) || breaks(loop.body)))
      machine_.branch(machine_.lost(BoolType), [&] { jump(broken); });
    LoopSummary::Ends ends{control_.state(), test, {std::move(broken.arrivals.state)}};
    for (const auto &[label, target] : frame_->labels) labels.insert(label);
    for (const LabelDecl *label : labels)
      ends.exits.push_back(std::move(frame_->labels[label].arrivals.state));
    return ends;
  });
  for (std::size_t index = 0; index < exits.size(); ++index) {
    if (!exits[index].isLive()) continue;
    JumpTarget &target = index == 0 ? exit : frame_->labels[labels[index - 1]];
    control_.arrive(target.arrivals, std::move(exits[index]));
  }
}

} // namespace hetcheck
