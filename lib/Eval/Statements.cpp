// Statements other than loops, and the scopes and jumps between them.
#include "hetcheck/Eval/Evaluator.h"

#include <clang/AST/DeclOpenMP.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/SaveAndRestore.h>

namespace hetcheck {
using namespace clang;
namespace {

/// The events from `first` on are those of an `if`, and those before `body` are of its condition.
void noteTested(std::vector<HostEvent> &events, std::size_t first, std::size_t body) {
  for (std::size_t index = first; index < std::min(body, events.size()); ++index)
    if (auto *use = std::get_if<HostUse>(&events[index].what); use && use->comparedWith) {
      use->testedBefore = static_cast<std::uint32_t>(index - first);
      use->testedAfter = static_cast<std::uint32_t>(events.size() - index - 1);
    }
}

} // namespace

void Evaluator::runCleanups(std::size_t downTo, bool isUnwinding) {
  for (std::size_t index = cleanups_.size(); index-- > downTo && machine_.isLive();) {
    const Cleanup cleanup = cleanups_[index];
    if (cleanup.isUnfinished) {
      if (isUnwinding) destroyMembers(*cleanup.type->getAsCXXRecordDecl(), cleanup.address);
      continue;
    }
    if (cleanup.function)
      scoped([&] {
        Call call{machine_, cleanup.function};
        call.arguments.push_back({cleanup.address, cleanup.function->getParamDecl(0)->getType()});
        call.resultType = cleanup.function->getReturnType();
        perform(call, {});
      });
    if (!cleanup.type.isNull()) {
      machine_.branch(cleanup.guard ? cleanup.guard : machine_.constant(1),
                      [&] { destroy(cleanup.address, cleanup.type); });
      if (cleanup.guard) continue;
    }
    const ObjectId object = objectAt(cleanup.address.value());
    if (control_.program().objects[object].watched)
      machine_.release(cleanup.address, HostUse::Kind::ScopeEnd);
    machine_.discard(cleanup.address);
  }
}

void Evaluator::scoped(llvm::function_ref<void()> body) {
  const std::size_t before = cleanups_.size();
  const llvm::scope_exit forget([&] { cleanups_.resize(before); });
  body();
  runCleanups(before);
}

void Evaluator::jump(JumpTarget &target) {
  runCleanups(target.cleanups);
  control_.jump(target.arrivals);
}

void Evaluator::withTarget(llvm::function_ref<void(JumpTarget &)> body) {
  const Control::Entry entry = control_.enter();
  JumpTarget target{{}, cleanups_.size()};
  body(target);
  control_.land(target.arrivals);
  control_.rejoin(entry);
}

void Evaluator::executeIteration(const Stmt *body) {
  withTarget([&](JumpTarget &next) {
    const llvm::SaveAndRestore continuing(frame_->continueTarget, &next);
    scoped([&] { execute(body); });
  });
}

void Evaluator::noteParseErrors(SourceLocation from, SourceLocation to) {
  const SourceManager &sources = context().getSourceManager();
  if (from.isInvalid() || to.isInvalid() || unit_->errors().empty()) return;
  const std::span<const SourceLocation> errors = unit_->errors();
  const auto begin = std::ranges::lower_bound(errors, sources.getExpansionLoc(from), std::less());
  const auto end = std::upper_bound(begin, errors.end(), sources.getExpansionLoc(to));
  const auto first = std::find_if(begin, end, [&](SourceLocation error) {
    return !frame_->function || !unit_->isOfOtherInstances(error, *frame_->function);
  });
  if (first == end) return;
  location_ = *first;
  if (machine_.launch()) machine_.gap("code with a parse error", true);
  machine_.emit(Unfollowed{{}, true, true});
}

void Evaluator::executeCompound(const CompoundStmt &compound) {
  scoped([&] {
    // Clang drops a statement that it cannot parse, so errors are looked for between the others.
    const ArrayRef<Stmt *> statements(compound.body_begin(), compound.size());
    noteParseErrors(compound.getBeginLoc(),
                    statements.empty() ? compound.getEndLoc() : statements.front()->getBeginLoc());
    executeSequence(statements);
    if (!statements.empty()) noteParseErrors(statements.back()->getEndLoc(), compound.getEndLoc());
    location_ = compound.getEndLoc();
  });
}

void Evaluator::executeIf(const IfStmt &statement) {
  if (statement.isConsteval())
    return execute(statement.isNegatedConsteval() ? statement.getThen() : statement.getElse());
  scoped([&] {
    execute(statement.getInit());
    execute(statement.getConditionVariableDeclStmt());
    const auto arm = [&](const Stmt *body) { scoped([&] { execute(body); }); };
    const std::size_t first = machine_.run().events.size();
    const Term test = condition(statement.getCond());
    const std::size_t before = machine_.run().events.size();
    machine_.branch(test, [&] { arm(statement.getThen()); }, [&] { arm(statement.getElse()); });
    noteTested(machine_.run().events, first, before);
    //   if (n % 256 != 0) fatal("n must fill whole blocks");       // with no source
    if (const std::vector<HostEvent> &events = machine_.run().events;
        !statement.getElse() && events.size() > before &&
        llvm::all_of(llvm::drop_begin(events, before), [](const HostEvent &event) {
          return std::holds_alternative<Unfollowed>(event.what);
        }))
      machine_.noteCheck(negation(test));
  });
}

void Evaluator::executeSwitch(const SwitchStmt &statement) {
  execute(statement.getInit());
  execute(statement.getConditionVariableDeclStmt());
  const ScalarType type = scalarType(statement.getCond()->getType());
  const Term selector = value(statement.getCond());
  llvm::DenseMap<const SwitchCase *, Term> matches;
  Term unmatched = machine_.constant(1);
  bool hasDefault = false;
  for (const SwitchCase *label = statement.getSwitchCaseList(); label;
       label = label->getNextSwitchCase()) {
    const auto *option = dyn_cast<CaseStmt>(label);
    hasDefault |= !option;
    if (!option) continue;
    // What Clang has folded may be the value of a stand-in.
    const Expr *written = option->getLHS()->IgnoreParenImpCasts();
    const auto *named = dyn_cast<DeclRefExpr>(written);
    const Term low =
        value(named && unit_->hasUnknownValue(*named->getDecl()) ? written : option->getLHS());
    const Term match = option->getRHS()
                           ? both(le(low, selector), le(selector, value(option->getRHS())))
                           : machine_.arithmetic().binary(Operator::Equal, selector, low, type);
    matches[label] = match;
    unmatched = both(unmatched, negation(match));
  }
  // Clang drops a label that it cannot evaluate.
  noteParseErrors(statement.getBody()->getBeginLoc(), statement.getEndLoc());
  withTarget([&](JumpTarget &exit) {
    const llvm::SaveAndRestore breaking(frame_->breakTarget, &exit);
    const State entry = control_.state();
    const Term known = machine_.guard();
    const auto admit = [&](Term match) {
      control_.admit({entry.store, both(entry.path, assuming(match, known))});
    };
    control_.state().path = machine_.constant(0);
    const auto *compound = dyn_cast<CompoundStmt>(statement.getBody());
    const Stmt *const only = statement.getBody();
    std::size_t seen = 0;
    scoped([&] {
      for (const Stmt *part : compound ? llvm::SmallVector<const Stmt *>(compound->body())
                                       : llvm::SmallVector<const Stmt *>{only}) {
        for (; isa<SwitchCase>(part); part = cast<SwitchCase>(part)->getSubStmt()) {
          admit(isa<CaseStmt>(part) ? matches.lookup(cast<SwitchCase>(part)) : unmatched);
          ++seen;
        }
        execute(part);
      }
    });
    if (!hasDefault) admit(unmatched);
    if (seen == matches.size() + hasDefault) return;
    control_.state() = entry;
    machine_.gap("a case label inside another statement", true);
  });
}

void Evaluator::executeReturn(const ReturnStmt &statement) {
  if (const Expr *result = statement.getRetValue())
    scoped([&] {
      const QualType type = frame_->function ? frame_->function->getReturnType() : context().VoidTy;
      if (type->isVoidType())
        evaluate(result);
      else if (type->isReferenceType() || !isScalar(type))
        initialise(frame_->result, type, result);
      else
        machine_.poke(frame_->result, value(result), scalarType(type));
    });
  if (frame_->isKernel && machine_.isLive()) control_.exit();
  location_ = statement.getBeginLoc();
  // Destructors may run more returns, but in frames of their own.
  JumpTarget &end = frame_->labels[nullptr];
  end.cleanups = frame_->cleanups;
  jump(end);
}

void Evaluator::executeAssembly(const AsmStmt &statement) {
  if (machine_.launch()) machine_.gap("inline assembly", true);
  for (unsigned index = 0; index < statement.getNumOutputs(); ++index) {
    const Expr *output = statement.getOutputExpr(index);
    machine_.setContents(evaluate(output), machine_.constant(sizeOf(output->getType())),
                         Fill::Lost);
  }
}

void Evaluator::execute(const Stmt *statement) {
  if (!statement || !machine_.isLive()) return;
  spend();
  location_ = statement->getBeginLoc();
  if (const auto *expression = dyn_cast<Expr>(statement)) {
    const llvm::SaveAndRestore discarding(discarded_, expression->IgnoreUnlessSpelledInSource());
    return scoped([&] { evaluate(expression); });
  }
  for (const auto &api : apis_)
    if (api->execute(*statement)) return;
  switch (statement->getStmtClass()) {
  case Stmt::CompoundStmtClass: return executeCompound(*cast<CompoundStmt>(statement));
  case Stmt::DeclStmtClass:
    for (const Decl *declaration : cast<DeclStmt>(statement)->decls())
      if (const auto *variable = dyn_cast<VarDecl>(declaration); variable && machine_.isLive())
        declare(*variable);
      else if (isa<OMPAllocateDecl>(declaration))
        noteParseErrors(statement->getBeginLoc(), statement->getEndLoc());
    return;
  case Stmt::IfStmtClass: return executeIf(*cast<IfStmt>(statement));
  case Stmt::SwitchStmtClass: return scoped([&] { executeSwitch(*cast<SwitchStmt>(statement)); });
  case Stmt::ForStmtClass:
  case Stmt::WhileStmtClass:
  case Stmt::DoStmtClass:
  case Stmt::CXXForRangeStmtClass:
    return frame_->isSkimmed && budgetEnd_ == 0 ? skimLoop(*statement)
                                                : scoped([&] { executeLoop(*statement); });
  case Stmt::ReturnStmtClass: return executeReturn(*cast<ReturnStmt>(statement));
  case Stmt::BreakStmtClass:
    if (frame_->breakTarget) jump(*frame_->breakTarget);
    return;
  case Stmt::ContinueStmtClass:
    if (frame_->continueTarget) jump(*frame_->continueTarget);
    return;
  case Stmt::GotoStmtClass: return executeGoto(*cast<GotoStmt>(statement));
  case Stmt::LabelStmtClass: return execute(cast<LabelStmt>(statement)->getSubStmt());
  case Stmt::AttributedStmtClass: return execute(cast<AttributedStmt>(statement)->getSubStmt());
  case Stmt::CXXTryStmtClass: return executeTry(*cast<CXXTryStmt>(statement));
  case Stmt::CapturedStmtClass: return execute(cast<CapturedStmt>(statement)->getCapturedStmt());
  case Stmt::CaseStmtClass:
  case Stmt::DefaultStmtClass: return execute(cast<SwitchCase>(statement)->getSubStmt());
  case Stmt::GCCAsmStmtClass: return executeAssembly(*cast<AsmStmt>(statement));
  case Stmt::NullStmtClass: return;
  default:
    machine_.gap("a statement that is not understood", true);
    machine_.emit(Unfollowed{{}, true, true});
  }
}

} // namespace hetcheck
