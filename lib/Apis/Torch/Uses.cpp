#include "Uses.h"

namespace hetcheck::torch {
using namespace clang;
namespace {

/// The object of a member call or operator, or else the first argument.
const Expr *subjectOf(const CallExpr &call) {
  if (const auto *member = dyn_cast<CXXMemberCallExpr>(&call))
    return member->getImplicitObjectArgument();
  return call.getNumArgs() > 0 ? call.getArg(0) : nullptr;
}

StringRef calleeName(const CallExpr &call) {
  const FunctionDecl *callee = call.getDirectCallee();
  return callee && callee->getIdentifier() ? callee->getName() : StringRef();
}

bool namesChannelsLast(const Expr *argument) {
  const auto *reference = dyn_cast<DeclRefExpr>(argument->IgnoreUnlessSpelledInSource());
  return reference && isa<EnumConstantDecl>(reference->getDecl()) &&
         reference->getDecl()->getName().starts_with("ChannelsLast");
}

} // namespace

bool isTensor(ApiContext &api, QualType type) {
  const StringRef name = api.className(type);
  return name == "at::Tensor" || name == "at::TensorBase" || name == "tvm::ffi::Tensor" ||
         name == "tvm::ffi::TensorView";
}

bool isList(ApiContext &api, QualType type) {
  const StringRef name = api.className(type);
  return name == "c10::ArrayRef" || name == "c10::HeaderOnlyArrayRef" ||
         name == "tvm::ffi::ShapeView";
}

std::optional<Elements> itemsOf(ApiContext &api, const Argument &list) {
  if (!isList(api, list.type)) return elementsOf(api, list);
  const QualType element = ApiContext::typeArgument(list.type, 0);
  return Elements{api.peek(list.term, PointerType), api.peek(list.term + WordType.bytes),
                  element.isNull() ? api.context().LongTy : element};
}

void Uses::add(const Uses &other) {
  leading = std::max(leading, other.leading);
  trailing = std::max(trailing, other.trailing);
  strides |= other.strides;
  unitStride = std::min(unitStride, other.unitStride);
  channelsLast |= other.channelsLast;
}

bool UseSurvey::mayHoldShape(QualType type) {
  if (type.isNull()) return false;
  if (isTensor(api_, type) || isList(api_, type)) return true;
  return type.getNonReferenceType()->isRecordType() &&
         mayHoldShape(ApiContext::typeArgument(type, 0));
}

const ValueDecl *UseSurvey::variableOf(const Expr *expression) {
  while (expression) {
    expression = expression->IgnoreImplicit()->IgnoreParenCasts();
    const ValueDecl *named = nullptr;
    if (const auto *reference = dyn_cast<DeclRefExpr>(expression)) named = reference->getDecl();
    if (const auto *member = dyn_cast<MemberExpr>(expression)) named = member->getMemberDecl();
    if (named) return mayHoldShape(named->getType()) ? named : nullptr;
    if (const auto *bound = dyn_cast<CXXBindTemporaryExpr>(expression))
      expression = bound->getSubExpr();
    else if (const auto *call = dyn_cast<CallExpr>(expression))
      expression = subjectOf(*call);
    else if (const auto *made = dyn_cast<CXXConstructExpr>(expression); made && made->getNumArgs())
      expression = made->getArg(0);
    else
      break;
  }
  return nullptr;
}

const ValueDecl *UseSurvey::leader(const ValueDecl *variable) {
  while (const ValueDecl *parent = parents_.lookup(variable)) variable = parent;
  return variable;
}

void UseSurvey::join(const ValueDecl *first, const ValueDecl *second) {
  if (!first || !second || leader(first) == leader(second)) return;
  const Uses joined = uses_.lookup(leader(first));
  uses_[leader(second)].add(joined);
  const ValueDecl *follower = leader(first);
  const ValueDecl *head = leader(second);
  parents_[follower] = head;
}

void UseSurvey::note(const Expr *subject, const Uses &uses) {
  if (const ValueDecl *variable = variableOf(subject)) uses_[leader(variable)].add(uses);
}

Uses UseSurvey::of(const Expr *expression) {
  const ValueDecl *variable = variableOf(expression);
  return variable ? uses_.lookup(leader(variable)) : Uses();
}

// `rank - 1` counts from the back, like -1.
std::optional<int> UseSurvey::dimensionOf(const Expr *index) {
  if (index->isValueDependent()) return std::nullopt;
  index = index->IgnoreParenCasts();
  if (const auto number = index->getIntegerConstantExpr(api_.context())) {
    const std::optional<std::int64_t> value = number->tryExtValue();
    return value && *value >= -MaxRank && *value < MaxRank ? std::optional(int(*value))
                                                           : std::nullopt;
  }
  const auto *difference = dyn_cast<BinaryOperator>(index);
  const std::optional<int> back = difference && difference->getOpcode() == BO_Sub
                                      ? dimensionOf(difference->getRHS())
                                      : std::nullopt;
  return back && *back > 0 ? std::optional(-*back) : std::nullopt;
}

void UseSurvey::visitCall(const CallExpr &call) {
  const FunctionDecl *callee = call.getDirectCallee();
  if (!callee) return;
  const bool isOperator = isa<CXXOperatorCallExpr>(call);
  if (!api_.isLibrary(*callee)) {
    const unsigned skipped = isOperator && isa<CXXMethodDecl>(callee);
    if (const FunctionDecl *definition = callee->getDefinition())
      for (const auto [argument, parameter] :
           llvm::zip(llvm::drop_begin(call.arguments(), skipped), definition->parameters()))
        if (mayHoldShape(parameter->getType())) join(variableOf(argument), parameter);
    return;
  }
  const Expr *subject = subjectOf(call);
  if (!subject || !variableOf(subject)) return;
  const StringRef name = calleeName(call);
  const Expr *last = call.getNumArgs() > 0 ? call.getArg(call.getNumArgs() - 1) : nullptr;
  const OverloadedOperatorKind kind = callee->getOverloadedOperator();
  Uses uses{.strides = name == "stride" || name == "strides" || name.contains("accessor"),
            .channelsLast = llvm::any_of(call.arguments(), namesChannelsLast) ||
                            name == "suggest_memory_format"};
  const bool isOfList = isList(api_, subject->getType()) && call.getType()->isIntegerType();
  if (isOfList && name == "back") uses.trailing = 1;
  if (isOfList ? kind == OO_Subscript || name == "at" : name == "size" || name == "stride")
    if (const std::optional<int> dimension = last ? dimensionOf(last) : std::nullopt)
      (*dimension < 0 ? uses.trailing : uses.leading) = std::max(*dimension + 1, -*dimension);
  if (name.contains("accessor"))
    uses.leading =
        int(std::min<Int>(ApiContext::integerArgument(call.getType(), 1).value_or(0), MaxRank));
  note(subject, uses);
  if (kind == OO_Equal || kind == OO_EqualEqual || name == "equals" || name == "is_same_size" ||
      name.ends_with("_as"))
    join(variableOf(subject), variableOf(last));
}

void UseSurvey::visitComparison(const BinaryOperator &comparison) {
  for (const auto &[side, other] : {std::pair(comparison.getLHS(), comparison.getRHS()),
                                    std::pair(comparison.getRHS(), comparison.getLHS())}) {
    const auto *call = dyn_cast<CXXMemberCallExpr>(side->IgnoreParenCasts());
    if (!call || calleeName(*call) != "stride" || call->getNumArgs() != 1 ||
        dimensionOf(other) != 1)
      continue;
    if (const std::optional<int> dimension = dimensionOf(call->getArg(0)); dimension != -1)
      note(subjectOf(*call), {.unitStride = dimension.value_or(MaxRank)});
  }
}

void UseSurvey::walk(const Stmt *statement) {
  // The body of a lambda is surveyed as a function of its own.
  if (!statement || isa<LambdaExpr>(statement)) return;
  if (const auto *call = dyn_cast<CallExpr>(statement)) {
    visitCall(*call);
  } else if (const auto *binary = dyn_cast<BinaryOperator>(statement)) {
    if (binary->isEqualityOp()) visitComparison(*binary);
  } else if (const auto *declarations = dyn_cast<DeclStmt>(statement)) {
    for (const Decl *declaration : declarations->decls())
      if (const auto *variable = dyn_cast<VarDecl>(declaration);
          variable && mayHoldShape(variable->getType()))
        join(variable, variableOf(variable->getInit()));
  }
  for (const Stmt *child : statement->children()) walk(child);
}

} // namespace hetcheck::torch
