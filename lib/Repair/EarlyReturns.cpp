// The work-items that returned before a barrier now stay. They do their part in shared memory, with
// the values that the program starts from, and keep away from the kernel's arguments.
//   if (i >= n) return;                            // const bool active = !(i >= n);
//   sum += in[i];                                  // if (active) sum += in[i];
//   tile[t] = sum;   barrier(CLK_LOCAL_MEM_FENCE);
#include "Definitions.h"
#include "Proposer.h"

#include <fmt/format.h>

namespace hetcheck::repair {
using namespace clang;
namespace {

class Stayers {
public:
  Stayers(const Source &source, const Expr &leaves, std::string flag)
      : source_(source), leaves_(leaves), flag_(std::move(flag)) {}

  /// False if what a helper or a collective does for the others cannot be told from its barrier.
  bool survey(Proposer &proposer, const Launch &launch, const Stmt *body) {
    const auto mark = [&](const Site *site, std::set<const Stmt *> &marked, bool skipsGuarded) {
      bool isOwn = false;
      for (const Site *level : chainOf(site))
        if (const Spot spot = proposer.code.spotAt(level); llvm::is_contained(spot.path, body)) {
          if (!skipsGuarded || !isGuarded(spot)) marked.insert(spot.path.begin(), spot.path.end());
          isOwn = level == site;
        }
      return isOwn;
    };
    std::set<std::pair<const Site *, bool>> seen;
    for (const Access &access : launch.accesses) {
      const bool isShared = proposer.program.objects[access.object].space == Space::Shared;
      if ((!isShared || writes(access.kind)) && seen.emplace(access.site, isShared).second)
        mark(access.site, isShared ? sharing_ : global_, !isShared);
    }
    return launch.gaps.empty() && launch.warpOps.empty() &&
           llvm::all_of(launch.barriers, [&](const Barrier &barrier) {
             return !barrier.needsAll && mark(barrier.site, meetings_, false);
           });
  }

  /// It fails where those that stay would need a value that the program does not give.
  void guard(Editor &editor, const Stmt &statement) {
    if (!global_.contains(&statement)) return;
    if (meetings_.contains(&statement) || isa<CompoundStmt>(statement)) {
      for (const Stmt *part : childrenOf(statement)) {
        editor.require(!global_.contains(part) || isa<CompoundStmt>(statement) ||
                       isa<CompoundStmt>(part) || meetings_.contains(part));
        guard(editor, *part);
      }
      return;
    }
    const Passage passage = source_.statementOf(statement);
    const bool usesUnset =
        llvm::any_of(nodesIn<DeclRefExpr>(&statement), [](const DeclRefExpr *name) {
          const VarDecl *variable = variableOf(*name);
          return variable && variable->isLocalVarDecl() && variable->getType()->isScalarType() &&
                 !variable->hasInit();
        });
    editor
        .require(!sharing_.contains(&statement) && !isa<DeclStmt>(statement) && !usesUnset &&
                 !StringRef(passage.text()).starts_with("#"))
        .replace(passage.start(), fmt::format("if ({}) ", flag_));
    isFlagUsed_ = true;
  }

  bool isFlagUsed() const { return isFlagUsed_; }

private:
  /// Whether it lies under the very test that those pass who did not return.
  bool isGuarded(const Spot &spot) const {
    const auto *exit = dyn_cast<BinaryOperator>(&bare(leaves_));
    for (std::size_t depth = 1; exit && exit->isComparisonOp() && depth < spot.path.size();
         ++depth) {
      const auto parts = childrenOf(*spot.path[depth - 1]);
      const auto *test = isa<IfStmt, ConditionalOperator>(spot.path[depth - 1]) &&
                                 isa<Expr>(parts[0]) && parts[1] == spot.path[depth]
                             ? dyn_cast<BinaryOperator>(&bare(*cast<Expr>(parts[0])))
                             : nullptr;
      if (test && test->getOpcode() == BinaryOperator::negateComparisonOp(exit->getOpcode()) &&
          source_.textOf(*test->getLHS()) == source_.textOf(*exit->getLHS()) &&
          source_.textOf(*test->getRHS()) == source_.textOf(*exit->getRHS()))
        return true;
    }
    return false;
  }

  const Source &source_;
  const Expr &leaves_;
  std::string flag_;
  bool isFlagUsed_ = false;
  /// The nodes that hold a barrier, an access outside shared memory, and a store to shared memory.
  std::set<const Stmt *> meetings_, global_, sharing_;
};

} // namespace

void keepLeavers(Proposer &proposer, const remedy::Hoist &remedy, const Spot &statement) {
  const Source &source = *statement.source;
  const auto all = childrenOf(*statement.parent());
  for (auto exit = llvm::find(all, &statement.node()); exit != all.begin();) {
    const auto *choice = dyn_cast<IfStmt>(*--exit);
    const auto *leave = choice ? dyn_cast<ReturnStmt>(onlyStatementOf(choice->getThen())) : nullptr;
    if (!leave || leave->getRetValue() || choice->getElse()) continue;
    const std::string flag = statement.freshName("active");
    const std::string test = source.operandText(*choice->getCond());
    Stayers stayers(source, *choice->getCond(), flag);
    Editor editor;
    editor.require(!test.empty() && stayers.survey(proposer, *remedy.launch, statement.parent()));
    for (const Stmt *later : llvm::make_range(exit + 1, all.end())) stayers.guard(editor, *later);
    if (stayers.isFlagUsed())
      editor.replace(source.statementOf(*choice), fmt::format("const bool {} = !{};", flag, test));
    else
      editor.remove(statement.upTo(statement.path.size() - 1).below(*choice));
    proposer.offer(editor, "guard the work in place of returning before the barrier",
                   Effect::Orders);
  }
}

} // namespace hetcheck::repair
