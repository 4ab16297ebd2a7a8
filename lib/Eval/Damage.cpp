#include "Damage.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DynamicRecursiveASTVisitor.h>
#include <clang/AST/Expr.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <llvm/ADT/SmallPtrSet.h>

namespace hetcheck {
namespace {

using namespace clang;

/// For a variable that has none in the AST: whether its text has one.
bool lostInitialiser(const VarDecl &variable) {
  const ASTContext &context = variable.getASTContext();
  return llvm::any_of(variable.redecls(), [&](const VarDecl *declaration) {
    const auto next = Lexer::findNextToken(declaration->getEndLoc(), context.getSourceManager(),
                                           context.getLangOpts());
    return next && next->isOneOf(tok::equal, tok::l_brace, tok::l_paren);
  });
}

/// Each `Visit` ends the walk by returning false.
class Finder final : public ConstDynamicRecursiveASTVisitor {
public:
  explicit Finder(const Unit &unit) : unit_(unit) {}

  bool VisitExpr(const Expr *expression) override { return isSound(expression->getType()); }

  bool VisitDeclRefExpr(const DeclRefExpr *reference) override {
    if (const auto *enumerator = dyn_cast<EnumConstantDecl>(reference->getDecl())) {
      const auto *list = cast<EnumDecl>(enumerator->getDeclContext());
      return isIntact(*enumerator, list->getSourceRange()) && isSound(enumerator->getInitExpr());
    }
    // A local variable with an error is merely lost.
    const auto *variable = dyn_cast<VarDecl>(reference->getDecl());
    if (!variable || variable->hasLocalStorage()) return true;
    const Expr *initialiser = variable->getAnyInitializer();
    if (initialiser ? initialiser->containsErrors() : lostInitialiser(*variable)) found = variable;
    return !found && isSound(initialiser);
  }

  // The members of a struct are kept apart whatever is missing, so only its size is in doubt.
  bool VisitUnaryExprOrTypeTraitExpr(const UnaryExprOrTypeTraitExpr *size) override {
    return isSound(size->getTypeOfArgument()) && hasTrueSize(size->getTypeOfArgument());
  }
  bool VisitExplicitCastExpr(const ExplicitCastExpr *cast) override {
    const QualType from = cast->getSubExpr()->getType();
    return !from->isPointerType() || cast->getType()->isVoidPointerType() ||
           hasTrueSize(from->getPointeeType());
  }

  const NamedDecl *found = nullptr;

private:
  bool isIntact(const NamedDecl &declaration, SourceRange text) {
    const SourceManager &sources = declaration.getASTContext().getSourceManager();
    const std::span<const SourceLocation> errors = unit_.errors();
    const auto first =
        std::lower_bound(errors.begin(), errors.end(), sources.getExpansionLoc(text.getBegin()));
    if (!unit_.isLibrary(declaration.getLocation()) && first != errors.end() &&
        *first <= sources.getExpansionLoc(text.getEnd()))
      found = &declaration;
    return !found;
  }

  bool isSound(const Expr *initialiser) {
    return !initialiser || !seen_.insert(initialiser).second || TraverseStmt(initialiser);
  }

  bool isSound(QualType type) {
    while (!type.isNull() && seen_.insert(type.getTypePtr()).second) {
      if (const auto *alias = type->getAs<TypedefType>()) {
        const TypedefNameDecl &name = *alias->getDecl();
        type = name.getUnderlyingType();
        if (!type->isRecordType() && !isIntact(name, name.getSourceRange())) return false;
      } else if (const ArrayType *array = type->getAsArrayTypeUnsafe()) {
        type = array->getElementType();
      } else {
        type = type->getPointeeType();
      }
    }
    return true;
  }

  bool hasTrueSize(QualType type) {
    const RecordDecl *record = type->getBaseElementTypeUnsafe()->getAsRecordDecl();
    record = record ? record->getDefinition() : nullptr;
    if (!record) return true;
    if (record->isInvalidDecl()) found = record;
    return !found &&
           isIntact(*record, {record->getBeginLoc(), record->getBraceRange().getBegin()}) &&
           llvm::all_of(record->fields(), [&](const FieldDecl *field) {
             return isSound(field->getType()) && hasTrueSize(field->getType());
           });
  }

  const Unit &unit_;
  llvm::SmallPtrSet<const void *, 32> seen_;
};

} // namespace

const NamedDecl *damagedDeclarationIn(const Unit &unit, const FunctionDecl &function) {
  if (unit.errors().empty()) return nullptr;
  Finder finder(unit);
  finder.TraverseStmt(function.getBody());
  return finder.found;
}

} // namespace hetcheck
