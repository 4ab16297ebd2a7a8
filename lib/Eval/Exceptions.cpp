// `throw` and `catch` on the host. The program's own `throw`s reach a handler, and those of a
// call that is not followed do so from a block that has no heterogeneous work.
#include "hetcheck/Eval/Evaluator.h"

#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>
#include <llvm/Support/SaveAndRestore.h>

namespace hetcheck {
using namespace clang;
namespace {

/// A null `thrown` is of a type that is not known.
bool catches(const CXXCatchStmt &handler, QualType thrown, const ASTContext &context) {
  if (!handler.getExceptionDecl()) return true;
  if (thrown.isNull()) return false;
  QualType wanted = handler.getCaughtType().getNonReferenceType();
  if (wanted->isPointerType() && thrown->isPointerType()) {
    wanted = wanted->getPointeeType();
    thrown = thrown->getPointeeType();
  }
  const CXXRecordDecl *base = wanted->getAsCXXRecordDecl();
  const CXXRecordDecl *derived = thrown->getAsCXXRecordDecl();
  return context.hasSameUnqualifiedType(wanted, thrown) ||
         (base && derived && derived->hasDefinition() && derived->isDerivedFrom(base));
}

} // namespace

// An exception that leaves a summarised loop, or that nothing here catches, ends its path.
void Evaluator::evaluateThrow(const CXXThrowExpr &expression) {
  const QualType thrown = expression.getSubExpr() ? expression.getSubExpr()->getType() : caught_;
  // Where declarations are missing, a handler that seems not to match may still run, and wait.
  //   try { check(n); }                          // throws std::out_of_range, without <stdexcept>
  //   catch (const std::logic_error &) { cudaStreamSynchronize(stream); throw; }
  if (!machine_.launch() && !tryBlocks_.empty() &&
      (!unit_->errors().empty() || !unit_->mendedErrors().empty()))
    machine_.emit(Unfollowed{{}, true, true});
  for (const TryBlock block : llvm::reverse(tryBlocks_)) {
    if (machine_.launch() || block.loops != control_.summarisedLoops()) break;
    for (unsigned index = 0; index < block.statement->getNumHandlers(); ++index)
      if (catches(*block.statement->getHandler(index), thrown, context()))
        return unwindTo(block, index);
  }
  machine_.halt();
}

//   try { checkDevice(); stride = 1; } catch (...) {}
//   scatter<<<1, 32>>>(out, stride);
void Evaluator::mayThrow(const FunctionDecl &callee) {
  if (tryBlocks_.empty() || machine_.launch() || callee.isExternC()) return;
  const TryBlock block = tryBlocks_.back();
  const auto *type = callee.getType()->getAs<FunctionProtoType>();
  if (!type || isNoexceptExceptionSpec(type->getExceptionSpecType()) ||
      block.loops != control_.summarisedLoops() || isRelevant(block.statement->getTryBlock()))
    return;
  for (unsigned index = 0; index < block.statement->getNumHandlers(); ++index)
    machine_.branch(machine_.lost(BoolType), [&] { unwindTo(block, index); });
}

void Evaluator::unwindTo(const TryBlock &block, unsigned handler) {
  const llvm::SaveAndRestore unwinding(tryBlocks_, {});
  runCleanups(block.cleanups, true);
  control_.raise(block.statement->getHandler(handler));
}

void Evaluator::executeTry(const CXXTryStmt &statement) {
  {
    std::vector<TryBlock> blocks = tryBlocks_;
    blocks.push_back({&statement, cleanups_.size(), control_.summarisedLoops()});
    const llvm::SaveAndRestore trying(tryBlocks_, std::move(blocks));
    execute(statement.getTryBlock());
  }
  for (unsigned index = 0; index < statement.getNumHandlers(); ++index) {
    const CXXCatchStmt *handler = statement.getHandler(index);
    // Code that is not followed may throw too.
    noteSkipped(handler);
    State raised = control_.takeRaised(handler);
    if (!raised.isLive()) continue;
    State others = std::exchange(control_.state(), std::move(raised));
    const QualType type = handler->getCaughtType();
    const llvm::SaveAndRestore caught(caught_, type.isNull() ? type : type.getNonReferenceType());
    execute(handler->getHandlerBlock());
    control_.admit(std::move(others));
  }
}

} // namespace hetcheck
