// Labels and `goto`. A jump forwards waits at its label for the other ways there. The statements
// from a label to the last jump back to it are a loop.
#include "hetcheck/Eval/Evaluator.h"

#include <llvm/Support/SaveAndRestore.h>

namespace hetcheck {
using namespace clang;
namespace {

llvm::SmallVector<const LabelDecl *, 2> labelsOf(const Stmt *statement) {
  llvm::SmallVector<const LabelDecl *, 2> labels;
  for (; const auto *label = dyn_cast<LabelStmt>(statement); statement = label->getSubStmt())
    labels.push_back(label->getDecl());
  return labels;
}

bool jumpsTo(const Stmt *statement, const LabelDecl *label) {
  if (!statement || (isa<Expr>(statement) && !isa<StmtExpr>(statement))) return false;
  if (const auto *jump = dyn_cast<GotoStmt>(statement)) return jump->getLabel() == label;
  return llvm::any_of(statement->children(),
                      [&](const Stmt *part) { return jumpsTo(part, label); });
}

/// Whether it has a `break` or a `continue` that belongs to something around it.
bool leavesConstruct(const Stmt *statement, bool isInSwitch = false) {
  if (!statement || isa<Expr, ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(statement)) return false;
  if (isa<ContinueStmt>(statement) || (isa<BreakStmt>(statement) && !isInSwitch)) return true;
  return llvm::any_of(statement->children(), [&](const Stmt *part) {
    return leavesConstruct(part, isInSwitch || isa<SwitchStmt>(statement));
  });
}

/// How many statements, from the first, make up the loop of `label`; 0 if nothing jumps back to it.
/// A loop that starts within it ends within it too.
std::size_t lengthOfLoop(ArrayRef<Stmt *> statements, const LabelDecl *label) {
  std::size_t length = statements.size();
  while (length > 0 && !jumpsTo(statements[length - 1], label)) --length;
  for (std::size_t index = 1; index < length; ++index)
    for (const LabelDecl *inner : labelsOf(statements[index]))
      for (std::size_t last = statements.size(); last > length; --last)
        if (jumpsTo(statements[last - 1], inner)) length = last;
  return length;
}

} // namespace

void Evaluator::executeSequence(ArrayRef<Stmt *> statements, const LabelDecl *head) {
  const Control::Entry entry = control_.enter();
  Block block{statements, 0, 0, frame_->block, head, cleanups_.size()};
  const llvm::SaveAndRestore inside(frame_->block, &block);
  const auto isAwaited = [&](const LabelDecl *label) {
    const auto *found = frame_->labels.find(label);
    return found != frame_->labels.end() && found->second.arrivals.state.isLive();
  };
  llvm::SmallVector<const DeclStmt *, 2> skipped;
  for (; block.position < statements.size(); ++block.position) {
    const Stmt *statement = statements[block.position];
    if (block.position > 0 && !unit_->errors().empty())
      noteParseErrors(statements[block.position - 1]->getEndLoc(), statement->getBeginLoc());
    const auto labels = labelsOf(statement);
    for (const LabelDecl *label : labels) {
      if (isAwaited(label)) control_.land(frame_->labels[label].arrivals);
      control_.rejoin(entry);
    }
    if (const auto *declarations = dyn_cast<DeclStmt>(statement);
        declarations && !machine_.isLive())
      skipped.push_back(declarations);
    // A jump may pass a declaration, and leaves its variable undefined.
    for (; machine_.isLive() && !skipped.empty(); skipped.pop_back())
      for (const Decl *declaration : skipped.back()->decls())
        if (const auto *variable = dyn_cast<VarDecl>(declaration);
            variable && variable->hasLocalStorage() && !variable->getType()->containsErrors())
          bind(*variable,
               allocateTyped(machine_.localSpace(), variable->getName(),
                             variable->getType().getNonReferenceType(), Fill::Undefined));
    block.cleanups = cleanups_.size();

    ArrayRef<Stmt *> loop;
    const LabelDecl *start = nullptr;
    for (const LabelDecl *label : labels) {
      const ArrayRef<Stmt *> rest = statements.drop_front(block.position);
      if (const std::size_t length = head && block.position == 0 ? 0 : lengthOfLoop(rest, label);
          length > loop.size())
        std::tie(loop, start) = std::pair(rest.take_front(length), label);
    }
    if (!start || llvm::any_of(loop, [](const Stmt *part) { return leavesConstruct(part); })) {
      execute(statement);
      continue;
    }
    withTarget([&](JumpTarget &exit) {
      //   goto test;   body: use(i++);   test: if (i < n) goto body;
      if (llvm::any_of(loop,
                       [&](const Stmt *part) { return llvm::any_of(labelsOf(part), isAwaited); }))
        executeRound(loop, *start, exit);
      executeLoop(loop, *start);
    });
    block.position += loop.size() - 1;
  }
}

void Evaluator::executeRound(ArrayRef<Stmt *> statements, const LabelDecl &head, JumpTarget &exit) {
  scoped([&] { executeSequence(statements, &head); });
  jump(exit);
  if (auto *again = frame_->labels.find(&head); again != frame_->labels.end())
    control_.land(again->second.arrivals);
}

void Evaluator::executeGoto(const GotoStmt &statement) {
  const LabelDecl *label = statement.getLabel();
  for (const Block *block = frame_->block; block; block = block->outer) {
    const bool isAhead =
        llvm::any_of(block->statements.drop_front(block->position + 1),
                     [&](const Stmt *later) { return llvm::is_contained(labelsOf(later), label); });
    if (!isAhead && block->head != label) continue;
    runCleanups(isAhead ? block->cleanups : block->headCleanups);
    JumpTarget &target = frame_->labels[label];
    target.cleanups = cleanups_.size();
    return control_.jump(target.arrivals);
  }
  machine_.gap("a 'goto' that is not followed", true);
  if (frame_->function) noteSkipped(frame_->function->getBody());
  machine_.emit(Unfollowed{{}, true, true});
}

} // namespace hetcheck
