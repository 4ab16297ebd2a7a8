#include "Spot.h"

#include <clang/AST/DynamicRecursiveASTVisitor.h>
#include <clang/AST/StmtCXX.h>
#include <clang/Basic/SourceManager.h>

namespace hetcheck::repair {
using namespace clang;
namespace {

class FunctionList : public ConstDynamicRecursiveASTVisitor {
public:
  FunctionList() { ShouldVisitTemplateInstantiations = true; }
  bool TraverseStmt(const Stmt *) override { return true; }
  bool VisitFunctionDecl(const FunctionDecl *function) override {
    if (function->doesThisDeclarationHaveABody() && function->getBody())
      (function->isTemplated() ? patterns : instances).push_back(function);
    return true;
  }

  std::vector<const FunctionDecl *> instances, patterns;
};

/// Extends the path to the deepest node that is anchored at `place`.
bool descend(Spot &spot, const Place &place) {
  const Stmt &node = spot.node();
  for (const Stmt *child : childrenOf(node)) {
    spot.path.push_back(child);
    if (descend(spot, place)) return true;
    spot.path.pop_back();
  }
  const auto isAt = [&](SourceLocation location) {
    return location.isValid() && spot.source->unit().place(location) == place;
  };
  if (const auto *block = dyn_cast<CompoundStmt>(&node))
    return spot.isAtEnd = isAt(block->getRBracLoc());
  if (const auto *declarations = dyn_cast<DeclStmt>(&node);
      declarations && llvm::any_of(declarations->decls(),
                                   [&](const Decl *each) { return isAt(each->getLocation()); }))
    return true;
  // The clauses of a directive are no children of it.
  if (const Passage pragma =
          isDirective(node) ? spot.source->pragmaAt(node.getBeginLoc()) : Passage())
    return pragma.file->path() == place.path && pragma.file->lineAt(pragma.begin) <= place.line &&
           place.line <= pragma.file->lineAt(pragma.end);
  const auto *expression = dyn_cast<Expr>(&node);
  return isAt(node.getBeginLoc()) || (expression && isAt(expression->getExprLoc()));
}

bool isStatementOf(const Stmt *node, const Stmt &parent) {
  if (const auto *choice = dyn_cast<IfStmt>(&parent))
    return node == choice->getThen() || node == choice->getElse();
  if (const auto *loop = dyn_cast<DoStmt>(&parent)) return node == loop->getBody();
  if (isa<ForStmt, WhileStmt, CXXForRangeStmt, LabelStmt, SwitchCase>(parent))
    return node == childrenOf(parent).back();
  return isa<CompoundStmt>(parent);
}

/// Two instances of a template have different nodes for one piece of text.
bool isSameText(const Stmt *one, const Stmt *other) {
  return one->getStmtClass() == other->getStmtClass() &&
         one->getSourceRange() == other->getSourceRange();
}

/// Those around `spot` that are not among its first `shared` nodes, from the outside in.
std::vector<Slot> slotsAround(const Spot &spot, bool isAfter, std::size_t shared = 0) {
  std::vector<Slot> slots;
  if (const auto *block = spot.isAtEnd ? cast<CompoundStmt>(&spot.node()) : nullptr;
      block && !isAfter && !block->body_empty())
    return {{spot.below(*block->body_back()), !isa<ReturnStmt>(block->body_back())}};
  for (Spot &statement : spot.statements())
    if (statement.path.size() > shared && !(isAfter && isa<ReturnStmt>(statement.node())))
      slots.push_back({std::move(statement), isAfter});
  return slots;
}

} // namespace

Spot Spot::upTo(std::size_t length) const {
  return {source, function, {path.begin(), path.begin() + static_cast<std::ptrdiff_t>(length)}};
}

Spot Spot::below(const Stmt &child) const {
  Spot spot{source, function, path};
  spot.path.push_back(&child);
  return spot;
}

std::vector<Spot> Spot::statements() const {
  std::vector<Spot> found;
  for (std::size_t depth = 1; depth < path.size(); ++depth)
    if (isa<LambdaExpr>(path[depth - 1]))
      found.clear();
    else if (isStatementOf(path[depth], *path[depth - 1]) &&
             !isa<CompoundStmt, LabelStmt, SwitchCase>(path[depth]))
      found.push_back(upTo(depth + 1));
  return found;
}

std::vector<const VarDecl *> Spot::variables() const {
  std::vector<const VarDecl *> found(function->param_begin(), function->param_end());
  for (std::size_t depth = 0; depth + 1 < path.size(); ++depth) {
    if (const auto *lambda = dyn_cast<LambdaExpr>(path[depth]))
      llvm::append_range(found, lambda->getCallOperator()->parameters());
    for (const Stmt *child : childrenOf(*path[depth])) {
      if (child == path[depth + 1]) break;
      if (const auto *declarations = dyn_cast<DeclStmt>(child))
        for (const Decl *each : declarations->decls())
          if (const auto *variable = dyn_cast<VarDecl>(each)) found.push_back(variable);
    }
  }
  std::erase_if(found, [](const VarDecl *each) { return !each->getIdentifier(); });
  std::ranges::reverse(found);
  return found;
}

bool Spot::canName(const Expr &expression, const Spot &origin) const {
  const std::vector<const VarDecl *> visible = variables();
  const auto classOf = [](const Spot &spot) {
    const auto *method = dyn_cast<CXXMethodDecl>(spot.function);
    return method ? method->getParent()->getQualifiedNameAsString() : "";
  };
  return !hasNode(&expression, [&](const Stmt &node) {
    if (isa<CXXThisExpr>(node)) return classOf(*this) != classOf(origin);
    const auto *name = dyn_cast<DeclRefExpr>(&node);
    const auto *variable = name ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
    if (!variable || !variable->getIdentifier()) return false;
    const auto meant = std::ranges::find(visible, variable->getName(), &VarDecl::getName);
    if (meant == visible.end()) return variable->isLocalVarDeclOrParm();
    return source != origin.source || (*meant)->getLocation() != variable->getLocation();
  });
}

std::string Spot::freshName(StringRef wanted) const {
  std::set<StringRef> taken;
  for (const VarDecl *variable : variables()) taken.insert(variable->getName());
  for (const DeclRefExpr *name : nodesIn<DeclRefExpr>(path.front()))
    if (name->getDecl()->getIdentifier()) taken.insert(name->getDecl()->getName());
  for (const MemberExpr *name : nodesIn<MemberExpr>(path.front()))
    if (name->getMemberDecl()->getIdentifier()) taken.insert(name->getMemberDecl()->getName());
  std::string name = wanted.str();
  for (unsigned number = 2; taken.contains(name); ++number)
    name = wanted.str() + std::to_string(number);
  return name;
}

Code::Code(std::span<Unit *const> units, const std::map<std::string, std::string> &editedFiles)
    : files_(editedFiles) {
  for (Unit *unit : units) sources_.emplace_back(*unit, files_);
}

void Code::index() {
  auto &byFile = functions_.emplace();
  for (const Source &source : sources_) {
    FunctionList definitions;
    for (const Decl *declaration : source.unit().declarations())
      definitions.TraverseDecl(declaration);
    for (const FunctionDecl *function :
         llvm::concat<const FunctionDecl *>(definitions.instances, definitions.patterns)) {
      const Stmt &body = *function->getBody();
      const CharSourceRange range =
          source.context().getSourceManager().getExpansionRange(body.getSourceRange());
      const Place first = source.unit().place(range.getBegin());
      byFile[first.path].push_back(
          {&source, function, first.line, source.unit().place(range.getEnd()).line});
    }
  }
}

Spot Code::spotAt(const Site *site) {
  if (!site) return {};
  if (!functions_) index();
  for (const auto &[source, function, first, last] : (*functions_)[site->place.path]) {
    Spot spot{source, function, {function->getBody()}};
    if (first <= site->place.line && site->place.line <= last && descend(spot, site->place))
      return spot;
  }
  return {};
}

std::vector<Slot> Code::slotsBetween(const Site *earlier, const Site *later) {
  const std::vector<const Site *> ways[] = {chainOf(later), chainOf(earlier)};
  std::size_t level = 0;
  while (level + 1 < std::min(ways[0].size(), ways[1].size()) && ways[0][level] == ways[1][level])
    ++level;
  const auto spotOf = [&](bool isAfter, std::size_t depth) {
    return depth < ways[isAfter].size() ? spotAt(ways[isAfter][depth]) : Spot();
  };
  const Spot second = spotOf(false, level);
  const Spot first = spotOf(true, level);
  const std::size_t shared =
      first.source != second.source
          ? 0
          : std::ranges::mismatch(first.path, second.path, isSameText).in1 - first.path.begin();
  std::vector<Slot> slots;
  for (std::size_t depth = level; depth < std::max(ways[0].size(), ways[1].size()); ++depth) {
    const std::vector<Slot> sides[] = {
        slotsAround(spotOf(false, depth), false, depth == level ? shared : 0),
        slotsAround(spotOf(true, depth), true, depth == level ? shared : 0)};
    for (std::size_t index = 0; index < std::max(sides[0].size(), sides[1].size()); ++index)
      for (const std::vector<Slot> &side : sides)
        if (index < side.size()) slots.push_back(side[index]);
    // One statement may be both, in two rounds of a loop.
    if (depth == level && slots.empty())
      for (const Slot &slot : slotsAround(second, true)) slots.insert(slots.begin(), slot);
  }
  return slots;
}

std::vector<const Site *> chainOf(const Site *site) {
  std::vector<const Site *> chain;
  for (; site; site = site->caller) chain.insert(chain.begin(), site);
  return chain;
}

} // namespace hetcheck::repair
