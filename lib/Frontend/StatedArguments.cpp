#include "StatedArguments.h"

#include <clang/Sema/Lookup.h>
#include <clang/Sema/Sema.h>

namespace hetcheck {
using namespace clang;
namespace {

QualType builtinType(const ASTContext &context, StringRef text) {
  if (text == "unsigned") return context.UnsignedIntTy;
  for (const CanQualType type :
       {context.BoolTy, context.CharTy, context.SignedCharTy, context.UnsignedCharTy,
        context.ShortTy, context.UnsignedShortTy, context.IntTy, context.UnsignedIntTy,
        context.LongTy, context.UnsignedLongTy, context.LongLongTy, context.UnsignedLongLongTy,
        context.FloatTy, context.DoubleTy})
    if (QualType(type).getAsString(context.getPrintingPolicy()) == text) return type;
  return {};
}

NamedDecl *findIn(Sema &sema, DeclContext *scope, StringRef name) {
  const auto [first, rest] = name.split("::");
  LookupResult result(sema, &sema.getASTContext().Idents.get(first), {}, Sema::LookupOrdinaryName);
  result.suppressDiagnostics();
  if (!scope || !sema.LookupQualifiedName(result, scope) || !result.isSingleResult())
    return nullptr;
  NamedDecl *found = result.getFoundDecl();
  return rest.empty() ? found : findIn(sema, dyn_cast<DeclContext>(found), rest);
}

Expr *valueOf(Sema &sema, StringRef text, NamedDecl *named, SourceLocation at) {
  const ASTContext &context = sema.getASTContext();
  if (text == "true" || text == "false")
    return CXXBoolLiteralExpr::Create(context, text == "true", context.BoolTy, at);
  if (auto *enumerator = dyn_cast_or_null<EnumConstantDecl>(named))
    return sema.BuildDeclRefExpr(enumerator, enumerator->getType(), VK_PRValue, at);
  std::int64_t number = 0;
  if (text.getAsInteger(0, number)) return nullptr;
  return IntegerLiteral::Create(context, llvm::APInt(64, number, true), context.LongLongTy, at);
}

} // namespace

bool addStatedArguments(Sema &sema, const TemplateDecl &generic, ArrayRef<std::string> texts,
                        TemplateArgumentListInfo &arguments) {
  const ASTContext &context = sema.getASTContext();
  const SourceLocation at = generic.getLocation();
  for (const std::string &text : texts) {
    NamedDecl *named = nullptr;
    for (auto *scope = const_cast<DeclContext *>(generic.getDeclContext()); scope && !named;
         scope = scope->getParent())
      if (scope->isFileContext()) named = findIn(sema, scope, text);
    const auto *declared = dyn_cast_or_null<TypeDecl>(named);
    if (const QualType type =
            declared ? context.getTypeDeclType(declared) : builtinType(context, text);
        !type.isNull())
      arguments.addArgument({TemplateArgument(type), context.getTrivialTypeSourceInfo(type, at)});
    else if (Expr *value = valueOf(sema, text, named, at))
      arguments.addArgument({TemplateArgument(value, /*IsCanonical=*/false), value});
    else
      return false;
  }
  return true;
}

} // namespace hetcheck
