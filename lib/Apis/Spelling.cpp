#include "Spelling.h"

#include <clang/AST/DeclTemplate.h>

namespace hetcheck {
using namespace clang;

StringRef enumerator(QualType type, Term value) {
  const EnumDecl *declaration = type->getAsEnumDecl();
  if (!declaration || !value.isConstant()) return {};
  for (const EnumConstantDecl *constant : declaration->enumerators())
    if (constant->getInitVal().getExtValue() == value.value()) return constant->getName();
  return {};
}

StringRef enumeratorArgument(QualType specialisation, unsigned index) {
  const auto *instance =
      dyn_cast_or_null<ClassTemplateSpecializationDecl>(specialisation->getAsCXXRecordDecl());
  if (!instance || index >= instance->getTemplateArgs().size()) return {};
  const TemplateArgument &argument = instance->getTemplateArgs()[index];
  if (argument.getKind() != TemplateArgument::Integral) return {};
  if (const EnumDecl *declaration = argument.getIntegralType()->getAsEnumDecl())
    for (const EnumConstantDecl *constant : declaration->enumerators())
      if (llvm::APSInt::isSameValue(constant->getInitVal(), argument.getAsIntegral()))
        return constant->getName();
  return {};
}

Term enumeratorValue(ApiContext &api, QualType type, StringRef name) {
  if (const EnumDecl *declaration = type->getAsEnumDecl())
    for (const EnumConstantDecl *constant : declaration->enumerators())
      if (constant->getName() == name) return api.constant(constant->getInitVal().getExtValue());
  return {};
}

Scope scopeNamed(StringRef name) {
  if (name.ends_with("work_item") || name.ends_with("_thread")) return Scope::WorkItem;
  if (name.ends_with("sub_group")) return Scope::SubGroup;
  return name.ends_with("work_group") || name.ends_with("_block") ? Scope::WorkGroup
                                                                  : Scope::Device;
}

Scope scopeOf(Call &call, Scope otherwise) {
  for (const auto [index, argument] : llvm::enumerate(call.arguments)) {
    const EnumDecl *type = argument.type->getAsEnumDecl();
    if (!type || !type->getIdentifier() || !type->getName().ends_with("_scope")) continue;
    const StringRef name = enumerator(argument.type, call.value(index));
    if (name.empty() && call.api.launch()) call.api.gap("a memory scope that is not known", false);
    return scopeNamed(name);
  }
  return otherwise;
}

std::optional<Operator> operatorOf(const Call &call) {
  switch (call.callee->getOverloadedOperator()) {
  case OO_Plus:
  case OO_PlusEqual:
  case OO_PlusPlus: return Operator::Add;
  case OO_Minus:
  case OO_MinusEqual:
  case OO_MinusMinus: return Operator::Subtract;
  case OO_Star:
  case OO_StarEqual: return Operator::Multiply;
  case OO_Slash:
  case OO_SlashEqual: return Operator::Divide;
  case OO_Percent:
  case OO_PercentEqual: return Operator::Remainder;
  case OO_LessLess:
  case OO_LessLessEqual: return Operator::ShiftLeft;
  case OO_GreaterGreater:
  case OO_GreaterGreaterEqual: return Operator::ShiftRight;
  case OO_Amp:
  case OO_AmpEqual: return Operator::BitAnd;
  case OO_Pipe:
  case OO_PipeEqual: return Operator::BitOr;
  case OO_Caret:
  case OO_CaretEqual: return Operator::BitXor;
  case OO_Less: return Operator::Less;
  case OO_Greater: return Operator::Greater;
  case OO_LessEqual: return Operator::LessEqual;
  case OO_GreaterEqual: return Operator::GreaterEqual;
  case OO_EqualEqual: return Operator::Equal;
  case OO_ExclaimEqual: return Operator::NotEqual;
  default: return std::nullopt;
  }
}

} // namespace hetcheck
