// Catch2. It runs a test case once for each section, so sections that stand side by side are
// alternatives, of which a run takes exactly one.
#include "Tests.h"

namespace hetcheck {
using namespace clang;
namespace {

/// Bits of Catch::ResultDisposition.
constexpr Int EndsTest = 0x01, IsNegated = 0x04;

/// The checks of the host try a choice of inputs for each condition under which something happens.
/// An event that does nothing has them try both sides of this one.
Term tryBoth(ApiContext &api, Term condition) {
  const auto mark = [&] { api.emit(Unfollowed{.mayWait = false}); };
  api.branch(condition, mark, mark);
  return condition;
}

class Sections : public Api {
public:
  explicit Sections(ApiContext &api) : api_(api) {}

  void survey(const FunctionDecl &function) override {
    walk(function.getBody(), function.getBody());
  }
  void beginEntry() override { choices_.clear(); }

  /// Whether this run enters the section that `construction` opens.
  Term isEntered(const Expr *construction) {
    const auto group = siblings_.find(parents_.lookup(construction));
    if (group == siblings_.end()) return api_.lost(BoolType);
    Term isOpen = api_.constant(1);
    for (const Expr *sibling : llvm::drop_end(group->second)) {
      Term &isChosen = choices_[sibling];
      if (!isChosen) isChosen = api_.input("section", BoolType);
      if (sibling == construction) return both(isOpen, isChosen);
      isOpen = both(isOpen, negation(isChosen));
    }
    return isOpen;
  }

private:
  bool isSection(QualType type) { return api_.className(type) == "Catch::Section"; }

  void walk(const Stmt *statement, const Stmt *parent) {
    if (!statement || isa<LambdaExpr>(statement)) return;
    if (const auto *construction = dyn_cast<CXXConstructExpr>(statement);
        construction && isSection(construction->getType()) &&
        parents_.try_emplace(construction, parent).second)
      siblings_[parent].push_back(construction);
    const auto *choice = dyn_cast<IfStmt>(statement);
    const VarDecl *variable = choice ? choice->getConditionVariable() : nullptr;
    const Stmt *body = variable && isSection(variable->getType()) ? choice->getThen() : nullptr;
    for (const Stmt *child : statement->children()) walk(child, child == body ? body : parent);
  }

  ApiContext &api_;
  llvm::DenseMap<const Expr *, const Stmt *> parents_;
  llvm::DenseMap<const Stmt *, std::vector<const Expr *>> siblings_;
  llvm::DenseMap<const Expr *, Term> choices_;
};

/// The first word of the real headers' handler holds its disposition.
Outcome assertion(Call &call) {
  ApiContext &api = call.api;
  if (call.name == "(constructor)" && call.size() > 0)
    return api.poke(call.self, call.value(call.size() - 1)), Done;
  const std::optional<Argument> result =
      call.name == "handleExpr" && call.size() == 1
          ? api.field(call.arguments[0].term, call.arguments[0].type, "m_result")
          : std::nullopt;
  if (!result) return std::nullopt;
  const Term holds = api.peek(result->term, BoolType);
  if (const Int disposition = api.peek(call.self).constant().value_or(0); disposition & EndsTest)
    api.assume(disposition & IsNegated ? negation(holds) : holds);
  return Done;
}

/// What the framework does out of sight is to report: it neither waits nor writes the program's
/// data.
Outcome report(Call &call) {
  if (call.callee->hasBody() || call.callee->isNoReturn()) return std::nullopt;
  if (call.result)
    call.api.setContents(call.result, call.api.constant(call.api.sizeOf(call.resultType)),
                         Fill::Lost);
  return Done;
}

} // namespace

void addCatch(ApiContext &api) {
  auto owned = std::make_unique<Sections>(api);
  Sections &sections = *owned;
  api.add(std::move(owned));
  api.follow("Catch::Decomposer Catch::ExprLhs Catch::AssertionHandler Catch::operator<= "
             "Catch::operator== Catch::operator!= Catch::operator< Catch::operator> "
             "Catch::operator>= Catch::Generators Catch::Matchers");
  api.on("Catch::* Catch::Section::(destructor) Catch::ScopedMessage::(destructor) "
         "Catch::Capturer::(destructor) Catch::ReusableStringStream::(destructor) "
         "Catch::ITransientExpression::(destructor)",
         report);
  api.on("Catch::AssertionHandler::*", assertion);
  api.on("Catch::AssertionHandler::(destructor)", [](Call &) { return Done; });
  api.on("Catch::Section::(constructor)", [&](Call &call) {
    return api.poke(call.self, tryBoth(api, sections.isEntered(call.expression)), BoolType), Done;
  });
  api.on("Catch::Section::(conversion)", [&](Call &call) { return api.peek(call.self, BoolType); });
  // The built-in generators choose among their values with these.
  api.on("Catch::Generators::__either",
         [&](Call &) { return tryBoth(api, api.input("generated", BoolType)); });
  api.on("Catch::Generators::__below", [&](Call &call) {
    const Term count = call.value(0);
    const Term index = api.unknowns().symbol(
        "generated", {0, std::max<Int>(count.range().high - 1, 0)}, trait::Input);
    api.assume(lt(index, count));
    return index;
  });
}

} // namespace hetcheck
