#include "Definitions.h"

namespace hetcheck::repair {
using namespace clang;
namespace {

/// The variable that `place` is, or is a member or an element of.
const VarDecl *rootOf(const Expr &place) {
  const Expr *inner = place.IgnoreParenImpCasts();
  if (const auto *member = dyn_cast<MemberExpr>(inner)) return rootOf(*member->getBase());
  if (const auto *element = dyn_cast<ArraySubscriptExpr>(inner)) return rootOf(*element->getBase());
  if (const auto *call = dyn_cast<CXXOperatorCallExpr>(inner)) return rootOf(*call->getArg(0));
  return variableOf(*inner);
}

bool isInteger(const Expr *expression) {
  return expression->IgnoreImplicit()->getType()->isIntegralOrEnumerationType();
}

bool isOwnId(const Value &value) {
  const auto *name = dyn_cast<DeclRefExpr>(value.expression);
  const auto *call = dyn_cast<CallExpr>(value.expression);
  const StringRef word = call                                       ? calleeNameOf(*call)
                         : name && name->getDecl()->getIdentifier() ? name->getDecl()->getName()
                                                                    : "";
  return llvm::is_contained({"threadIdx", "thread_rank", "team_rank", "get_local_id",
                             "get_global_id", "get_local_linear_id", "get_global_linear_id",
                             "get_sub_group_id"},
                            word);
}

} // namespace

const VarDecl *variableOf(const Expr &expression) {
  const auto *name = dyn_cast<DeclRefExpr>(&bare(expression));
  return name ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
}

std::vector<const BinaryOperator *> Definitions::assignmentsTo(const Value &variable) {
  const VarDecl *wanted = variableOf(*variable.expression);
  std::vector<const BinaryOperator *> found = nodesIn<BinaryOperator>(variable.spot.path.front());
  std::erase_if(found, [&](const BinaryOperator *each) {
    return !wanted || !each->isAssignmentOp() || rootOf(*each->getLHS()) != wanted;
  });
  return found;
}

Value Definitions::argumentFor(const Value &value) {
  const auto *parameter = dyn_cast_or_null<ParmVarDecl>(variableOf(*value.expression));
  if (!parameter || !value.site || parameter->getDeclContext() != value.spot.function) return {};
  const Spot caller = code_.spotAt(value.site->caller);
  const auto *call = caller.innermost<CallExpr>();
  if (!call || !call->getDirectCallee() ||
      call->getDirectCallee()->getNameAsString() != value.spot.function->getNameAsString())
    return {};
  const unsigned index =
      parameter->getFunctionScopeIndex() +
      (isa<CXXOperatorCallExpr>(call) && isa<CXXMethodDecl>(value.spot.function));
  return {index < call->getNumArgs() ? call->getArg(index) : nullptr, caller, value.site->caller};
}

std::vector<Value> Definitions::sliceOf(const Value &value) {
  constexpr std::size_t MaxValues = 2000;
  std::deque<Value> slice;
  std::set<const void *> seen;
  const auto add = [&](const Value &part) {
    if (part && !isa<LambdaExpr>(part.expression) && seen.insert(part.expression).second)
      slice.push_back(part);
  };
  add(value);
  for (std::size_t next = 0; next < std::min(slice.size(), MaxValues); ++next) {
    const Value &each = slice[next];
    const Unit &unit = each.spot.source->unit();
    for (const Stmt *child : childrenOf(*each.expression)) add(each.with(dyn_cast<Expr>(child)));
    if (const VarDecl *variable =
            isa<DeclRefExpr>(each.expression) ? variableOf(*each.expression) : nullptr;
        variable && !unit.isLibrary(variable->getLocation()) && seen.insert(variable).second) {
      add(isa<ParmVarDecl>(variable) ? argumentFor(each) : each.with(variable->getInit()));
      for (const BinaryOperator *assignment : assignmentsTo(each))
        add(each.with(assignment->getRHS()));
    }
    const auto *call = dyn_cast<CallExpr>(each.expression);
    const FunctionDecl *callee =
        call && call->getDirectCallee() ? call->getDirectCallee()->getDefinition() : nullptr;
    if (callee && callee->getBody() && !unit.isLibrary(callee->getLocation()))
      for (const ReturnStmt *exit : nodesIn<ReturnStmt>(callee->getBody()))
        add({exit->getRetValue(), {each.spot.source, callee, {callee->getBody()}}});
  }
  return {slice.begin(), slice.end()};
}

bool Definitions::comesFromId(const Value &value) { return llvm::any_of(sliceOf(value), isOwnId); }

Value Definitions::ownDefinitionOf(const Value &value) {
  const VarDecl *variable = value ? variableOf(*value.expression) : nullptr;
  if (!variable || !variable->isLocalVarDecl() || !variable->getInit() ||
      std::ranges::count(nodesIn<DeclRefExpr>(value.spot.path.front()), variable,
                         [](const DeclRefExpr *name) { return name->getDecl(); }) != 1)
    return value;
  return ownDefinitionOf(value.with(variable->getInit()));
}

std::vector<Value> Definitions::termsOf(const Value &value) {
  std::vector<const Expr *> terms;
  if (isa<DeclRefExpr>(value.expression)) {
    for (const BinaryOperator *assignment : assignmentsTo(value))
      if (assignment->getOpcode() == BO_Assign && !variableOf(*assignment->getLHS()))
        terms.push_back(assignment->getRHS());
  } else if (!value.expression->getType()->isScalarType() &&
             !isa<CXXOperatorCallExpr>(value.expression)) {
    terms = argumentsOf(*value.expression);
  }
  if (terms.size() < 2 || terms.size() > 3 || !llvm::all_of(terms, isInteger)) return {};
  std::vector<Value> values;
  values.reserve(terms.size());
  for (const Expr *term : terms) values.push_back(value.with(term));
  return values;
}

Value Definitions::extentIn(const Value &size) {
  const Value defined = ownDefinitionOf(size);
  const Expr &whole = bare(*defined.expression);
  const auto isFactor = [](const Expr *part) {
    return isa<IntegerLiteral, UnaryExprOrTypeTraitExpr>(bare(*part));
  };
  const Expr *part = nullptr;
  if (const auto *operation = dyn_cast<BinaryOperator>(&whole))
    part = isFactor(operation->getLHS()) && !isa<IntegerLiteral>(bare(*operation->getRHS())) &&
                   !isFactor(operation->getRHS())
               ? operation->getRHS()
               : operation->getLHS();
  else if (const auto *call = dyn_cast<CallExpr>(&whole);
           call && call->getNumArgs() > 0 && !isa<CXXMemberCallExpr, CXXOperatorCallExpr>(call))
    part = call->getArg(0);
  if (part) return extentIn(defined.with(part));
  // A name for a number is the extent; the number may be one that other names have too.
  return defined.with(isa<IntegerLiteral>(whole) ? &bare(*size.expression) : &whole);
}

} // namespace hetcheck::repair
