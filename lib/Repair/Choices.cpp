#include "Choices.h"

#include "Definitions.h"

#include <clang/AST/StmtCXX.h>
#include <fmt/format.h>

namespace hetcheck::repair {
using namespace clang;
namespace {

bool isNamedIn(llvm::ArrayRef<const Stmt *> code, StringRef name) {
  return llvm::any_of(code, [&](const Stmt *statement) {
    return hasNode(statement, [&](const Stmt &node) {
      const auto *variable = dyn_cast<DeclRefExpr>(&node);
      const auto *member = dyn_cast<MemberExpr>(&node);
      const NamedDecl *named = variable ? variable->getDecl()
                               : member ? member->getMemberDecl()
                                        : nullptr;
      return named && named->getIdentifier() && named->getName() == name;
    });
  });
}

//   int next = begin;                              // `int next;` in front, and `next = begin;`
void moveOut(Editor &editor, const Spot &choice, const Spot &declaration, const VarDecl &variable) {
  const Source &source = *choice.source;
  const Passage whole = source.statementOf(declaration.node());
  const Passage name = source.passageOf(variable.getLocation());
  const auto outside = childrenOf(*choice.parent());
  const auto position = llvm::find(outside, &choice.node());
  if (!whole || !name) return void(editor.require(false));
  const Passage type{whole.file, whole.begin, name.begin};
  const std::string written = type.text();
  StringRef plain = written;
  if (!variable.getType()->isPointerType()) plain.consume_front("const ");
  editor
      .require(cast<DeclStmt>(declaration.node()).isSingleDecl() && variable.hasLocalStorage() &&
               variable.getType().isTriviallyCopyableType(source.context()) &&
               !variable.getType()->isArrayType() && variable.getInitStyle() == VarDecl::CInit &&
               !isNamedIn({position + 1, outside.end()}, variable.getName()))
      .insert({choice}, {fmt::format("{}{};", plain.str(), name.text())});
  if (variable.hasInit())
    editor.replace(type, "");
  else
    editor.remove(declaration);
}

} // namespace

bool isStable(const Source &source, const Expr &test, llvm::ArrayRef<const Stmt *> code) {
  std::set<const Decl *> read;
  for (const DeclRefExpr *name : nodesIn<DeclRefExpr>(&test))
    if (isa<VarDecl>(name->getDecl()) && !name->getType().isConstQualified())
      read.insert(name->getDecl());
  // Any use of such a variable but a load may change it.
  std::size_t uses = 0;
  for (const Stmt *statement : code)
    hasNode(statement, [&](const Stmt &node) {
      const auto *load = dyn_cast<ImplicitCastExpr>(&node);
      const auto *name = dyn_cast<DeclRefExpr>(load && load->getCastKind() == CK_LValueToRValue
                                                   ? load->getSubExpr()->IgnoreParens()
                                                   : &node);
      if (name && read.contains(name->getDecl()) && name->getType()->isScalarType())
        uses += load ? -1 : 1;
      return false;
    });
  return uses == 0 && !readsMemory(source, &test) && !test.HasSideEffects(source.context(), false);
}

bool isUnderOwnTest(Code &code, const Spot &spot) {
  return llvm::any_of(llvm::drop_end(spot.statements()), [&](const Spot &outer) {
    const Stmt &node = outer.node();
    const Expr *test = isa<IfStmt>(node)      ? cast<IfStmt>(node).getCond()
                       : isa<ForStmt>(node)   ? cast<ForStmt>(node).getCond()
                       : isa<WhileStmt>(node) ? cast<WhileStmt>(node).getCond()
                                              : nullptr;
    return Definitions(code).comesFromId({test, outer});
  });
}

void splitChoice(Editor &editor, const Spot &choice, std::size_t position,
                 const std::string &barrier) {
  const Source &source = *choice.source;
  const auto &statement = cast<IfStmt>(choice.node());
  const auto all = childrenOf(*statement.getThen());
  const auto before = llvm::ArrayRef(all).take_front(position);
  const Passage whole = source.statementOf(statement);
  if (!whole || statement.getElse() || statement.getInit() || hasConditional(whole) ||
      !isa<CompoundStmt>(choice.parent()) || !isStable(source, *statement.getCond(), before))
    return void(editor.require(false));
  const Spot block = choice.below(*statement.getThen());
  for (const Stmt *earlier : before)
    if (const auto *declarations = dyn_cast<DeclStmt>(earlier))
      for (const Decl *each : declarations->decls())
        if (const auto *variable = dyn_cast<VarDecl>(each);
            variable && variable->getIdentifier() &&
            isNamedIn(llvm::ArrayRef(all).drop_front(position), variable->getName()))
          moveOut(editor, choice, block.below(*earlier), *variable);
  // The head is repeated as it is written, up to its brace.
  const Passage brace = source.passageOf(statement.getThen()->getBeginLoc());
  editor.require(brace.file == whole.file);
  if (brace.file == whole.file)
    editor.interrupt(block.below(*all[position]),
                     {"}", barrier, Passage{whole.file, whole.begin, brace.end}.text()},
                     indentOf(whole));
}

} // namespace hetcheck::repair
