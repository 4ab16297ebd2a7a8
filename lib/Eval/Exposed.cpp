#include "Exposed.h"

namespace hetcheck {
using namespace clang;
namespace {

/// The one object that a pointer argument was made from, as in `&x`; null if there may be more.
QualType pointeeOf(const Argument &argument) {
  const Expr *source = argument.expression ? argument.expression->IgnoreParenCasts() : nullptr;
  if (source && source->getType()->isConstantArrayType()) return source->getType();
  const auto *unary = dyn_cast_or_null<UnaryOperator>(source);
  if (unary && unary->getOpcode() == UO_AddrOf &&
      isa<DeclRefExpr, MemberExpr>(unary->getSubExpr()->IgnoreParens()))
    return unary->getSubExpr()->getType();
  return {};
}

} // namespace

std::vector<Exposed> exposedBy(Call &call) {
  std::vector<Exposed> exposed;
  if (const auto *method = dyn_cast_or_null<CXXMethodDecl>(call.callee);
      method && call.self && method->isInstance())
    exposed.push_back({call.self, call.selfType, !method->isConst()});
  for (unsigned index = 0; index < call.size(); ++index) {
    const Argument &argument = call.arguments[index];
    const QualType declared = call.callee && index < call.callee->getNumParams()
                                  ? call.callee->getParamDecl(index)->getType()
                                  : argument.type;
    if (argument.isAddress)
      exposed.push_back(
          {argument.term, argument.type,
           declared->isReferenceType() && !declared->getPointeeType().isConstQualified()});
    if (argument.type->isPointerType())
      exposed.push_back(
          {argument.isAddress ? call.api.peek(argument.term, PointerType) : argument.term,
           pointeeOf(argument), !argument.type->getPointeeType().isConstQualified(),
           argument.type->getPointeeType()});
  }
  return exposed;
}

} // namespace hetcheck
