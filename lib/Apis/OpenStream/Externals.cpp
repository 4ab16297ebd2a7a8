#include "Externals.h"

namespace hetcheck::openstream {
using namespace clang;
namespace {

/// BLAS and LAPACK name a routine by its precision, in C after a prefix and in Fortran before `_`.
bool isLinearAlgebra(const Call &call) {
  constexpr std::size_t MaxFortranName = 8;
  if (call.name.starts_with("cblas_") || call.name.starts_with("LAPACKE_")) return true;
  return call.name.ends_with("_") && call.name.size() <= MaxFortranName &&
         StringRef("sdczi").contains(call.name.front()) &&
         llvm::all_of(call.arguments,
                      [](const Argument &argument) { return argument.type->isPointerType(); });
}

bool isWritable(const Argument &argument) {
  return argument.type->isPointerType() && !argument.type->getPointeeType().isConstQualified();
}

/// A routine uses at least the first element of each matrix, and leaves its result in the last one
/// that it may write. Fortran passes sizes by address, and does not change them.
///
/// That a task's call reads an operand is assumed and not seen, so a fault that needs it is only
/// possible.
void computeOnMatrices(Call &call, bool isInTask) {
  ApiContext &api = call.api;
  bool mayWrite = !call.resultType->isRealFloatingType();
  for (const Argument &argument : llvm::reverse(call.arguments)) {
    if (!argument.type->isPointerType() || argument.type->getPointeeType()->isIntegerType())
      continue;
    const bool writes = isWritable(argument) && std::exchange(mayWrite, false);
    const auto touch = [&] {
      api.touch(argument.term, api.constant(api.sizeOf(argument.type->getPointeeType())),
                writes ? AccessKind::Write : AccessKind::Read);
    };
    if (writes || !isInTask)
      touch();
    else
      api.branch(api.unknowns().symbol("reads its operand", {0, 1}, trait::Lost), touch);
    if (writes) api.setContents(argument.term, {}, Fill::Data);
  }
}

/// The size of `x` in `&x` and `&s.x`; null for any other pointer.
Term extentOf(ApiContext &api, const Argument &argument) {
  const auto *unary = argument.expression
                          ? dyn_cast<UnaryOperator>(argument.expression->IgnoreParenCasts())
                          : nullptr;
  const bool isOne = unary && unary->getOpcode() == UO_AddrOf &&
                     isa<DeclRefExpr, MemberExpr>(unary->getSubExpr()->IgnoreParens());
  return isOne ? api.dynamicSizeOf(unary->getSubExpr()->getType()) : Term();
}

/// Other files can change only the variables that a header declares for them.
void loseSharedGlobals(ApiContext &api) {
  for (const Decl *declaration : api.unit().declarations())
    if (const auto *variable = dyn_cast<VarDecl>(declaration);
        variable && variable->hasExternalStorage() && !variable->getType().isConstQualified() &&
        variable->hasDefinition() != VarDecl::DeclarationOnly)
      api.setContents(api.addressOf(*variable), {}, Fill::Lost);
}

Term unknownResult(Call &call) {
  if (call.result)
    call.api.setContents(call.result, call.api.constant(call.api.sizeOf(call.resultType)),
                         Fill::Lost);
  // The evaluator makes a scalar result up.
  return {};
}

bool leaves(const Stmt *statement) {
  if (const auto *block = dyn_cast<CompoundStmt>(statement))
    return !block->body_empty() && leaves(block->body_back());
  const auto *call = dyn_cast<CallExpr>(statement);
  return isa<ReturnStmt, GotoStmt>(statement) ||
         (call && call->getDirectCallee() && call->getDirectCallee()->isNoReturn());
}

} // namespace

Outcome callExternal(Call &call, const Scheduler &scheduler) {
  ApiContext &api = call.api;
  const bool isLibrary = api.isLibrary(*call.callee);
  std::vector<Term> pointers;
  bool isPlainData = call.size() > 0;
  for (const Argument &argument : call.arguments) {
    if (argument.type->isFunctionPointerType() && !isLibrary) return std::nullopt;
    if (argument.type->isPointerType() || argument.isAddress) pointers.push_back(argument.term);
    const QualType type =
        argument.type->isPointerType() ? argument.type->getPointeeType() : argument.type;
    if (const RecordDecl *record = type->getAsRecordDecl()) isPlainData &= api.isLibrary(*record);
  }
  if (call.callee->hasBody() || call.callee->isNoReturn() ||
      (isLibrary && (pointers.empty() || call.name.starts_with("__"))))
    return std::nullopt;
  if (isLinearAlgebra(call)) {
    computeOnMatrices(call, scheduler.isInTask());
    return unknownResult(call);
  }
  if (!isLibrary) {
    if (llvm::any_of(api.reachableFrom(pointers),
                     [&](Term address) { return scheduler.isHandle(address); }))
      api.emit(Unfollowed{{}, true, true});
    if (!isPlainData)
      api.emit(Wait{"the call of '" + call.name.str() + "'", Wait::Kind::Events, {}, {}, false});
    loseSharedGlobals(api);
  }
  const bool fillsFirst =
      isLibrary && llvm::is_contained({"sprintf", "snprintf", "strcpy", "strncpy", "strcat",
                                       "strncat", "fgets", "qsort"},
                                      call.name);
  for (const auto &[index, argument] : llvm::enumerate(call.arguments)) {
    if (!argument.type->isPointerType()) continue;
    const MemoryObject *object = api.objectOf(argument.term);
    const RecordDecl *record = argument.type->getPointeeType()->getAsRecordDecl();
    const Term extent = extentOf(api, argument);
    // A library looks after its own objects, such as a FILE.
    if (!object || object->isConstant || (record && !extent && api.isLibrary(*record))) continue;
    const bool writes = fillsFirst ? index == 0 : isWritable(argument);
    const AccessKind kind = writes ? AccessKind::Write : AccessKind::Read;
    if (fillsFirst) api.touch(argument.term, api.constant(1), kind);
    api.touch(argument.term, {}, kind);
    if (writes) api.setContents(argument.term, extent, Fill::Lost);
  }
  return unknownResult(call);
}

bool checksExternalCall(const IfStmt &statement) {
  if (statement.getElse() || !leaves(statement.getThen())) return false;
  bool found = false;
  forEachPart(statement.getCond(), [&](const Stmt &part) {
    const auto *call = dyn_cast<CallExpr>(&part);
    const FunctionDecl *callee = call ? call->getDirectCallee() : nullptr;
    found |= callee && !callee->hasBody() && callee->getBuiltinID() == 0;
  });
  return found;
}

} // namespace hetcheck::openstream
