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
Term tryBoth(Evaluator &evaluator, Term condition) {
  const auto mark = [&] { evaluator.emit(Unfollowed{.mayWait = false}); };
  evaluator.branch(condition, mark, mark);
  return condition;
}

class Sections : public Api {
public:
  explicit Sections(Evaluator &evaluator) : evaluator_(evaluator) {}

  void survey(const FunctionDecl &function) override {
    walk(function.getBody(), function.getBody());
  }
  void beginEntry() override { choices_.clear(); }

  /// Whether this run enters the section that `construction` opens.
  Term isEntered(const Expr *construction) {
    const auto group = siblings_.find(parents_.lookup(construction));
    if (group == siblings_.end()) return evaluator_.lost(BoolType);
    Term isOpen = evaluator_.constant(1);
    for (const Expr *sibling : llvm::drop_end(group->second)) {
      Term &isChosen = choices_[sibling];
      if (!isChosen) isChosen = evaluator_.input("section", BoolType);
      if (sibling == construction) return both(isOpen, isChosen);
      isOpen = both(isOpen, negation(isChosen));
    }
    return isOpen;
  }

private:
  bool isSection(QualType type) { return evaluator_.className(type) == "Catch::Section"; }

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

  Evaluator &evaluator_;
  llvm::DenseMap<const Expr *, const Stmt *> parents_;
  llvm::DenseMap<const Stmt *, std::vector<const Expr *>> siblings_;
  llvm::DenseMap<const Expr *, Term> choices_;
};

/// The first word of the real headers' handler holds its disposition.
Outcome assertion(Call &call) {
  Evaluator &evaluator = call.evaluator;
  if (call.name == "(constructor)" && call.size() > 0)
    return evaluator.poke(call.self, call.value(call.size() - 1)), Done;
  const std::optional<Argument> result =
      call.name == "handleExpr" && call.size() == 1
          ? evaluator.field(call.arguments[0].term, call.arguments[0].type, "m_result")
          : std::nullopt;
  if (!result) return std::nullopt;
  const Term holds = evaluator.peek(result->term, BoolType);
  if (const Int disposition = evaluator.peek(call.self).constant().value_or(0);
      disposition & EndsTest)
    evaluator.assume(disposition & IsNegated ? negation(holds) : holds);
  return Done;
}

/// What the framework does out of sight is to report: it neither waits nor writes the program's
/// data.
Outcome report(Call &call) {
  if (call.callee->hasBody() || call.callee->isNoReturn()) return std::nullopt;
  if (call.result)
    call.evaluator.setContents(
        call.result, call.evaluator.constant(call.evaluator.sizeOf(call.resultType)), Fill::Lost);
  return Done;
}

} // namespace

void addCatch(Evaluator &evaluator) {
  auto owned = std::make_unique<Sections>(evaluator);
  Sections &sections = *owned;
  evaluator.add(std::move(owned));
  evaluator.follow("Catch::Decomposer Catch::ExprLhs Catch::AssertionHandler Catch::operator<= "
                   "Catch::operator== Catch::operator!= Catch::operator< Catch::operator> "
                   "Catch::operator>= Catch::Generators Catch::Matchers");
  evaluator.on("Catch::* Catch::Section::(destructor) Catch::ScopedMessage::(destructor) "
               "Catch::Capturer::(destructor) Catch::ReusableStringStream::(destructor) "
               "Catch::ITransientExpression::(destructor)",
               report);
  evaluator.on("Catch::AssertionHandler::*", assertion);
  evaluator.on("Catch::AssertionHandler::(destructor)", [](Call &) { return Done; });
  evaluator.on("Catch::Section::(constructor)", [&](Call &call) {
    return evaluator.poke(call.self, tryBoth(evaluator, sections.isEntered(call.expression)),
                          BoolType),
           Done;
  });
  evaluator.on("Catch::Section::(conversion)",
               [&](Call &call) { return evaluator.peek(call.self, BoolType); });
  // The built-in generators choose among their values with these.
  evaluator.on("Catch::Generators::__either",
               [&](Call &) { return tryBoth(evaluator, evaluator.input("generated", BoolType)); });
  evaluator.on("Catch::Generators::__below", [&](Call &call) {
    const Term count = call.value(0);
    const Term index = evaluator.unknowns().symbol(
        "generated", {0, std::max<Int>(count.range().high - 1, 0)}, trait::Input);
    evaluator.assume(lt(index, count));
    return index;
  });
}

} // namespace hetcheck
