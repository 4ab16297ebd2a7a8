#include "hetcheck/Frontend/KernelSyntax.h"

#include <clang/AST/DeclTemplate.h>

namespace hetcheck {
using namespace clang;

bool isSyclLaunchName(StringRef name) {
  return name == "parallel_for" || name == "single_task" || name == "parallel_for_work_group" ||
         name == "nd_launch";
}

bool isSyclKernelOperator(const FunctionDecl &function) {
  const auto *method = dyn_cast<CXXMethodDecl>(&function);
  if (!method || method->getOverloadedOperator() != OO_Call || method->getParent()->isLambda() ||
      method->getNumParams() != 1 || !method->getReturnType()->isVoidType())
    return false;
  const QualType type = method->getParamDecl(0)->getType().getNonReferenceType();
  const NamedDecl *item = type->getAsCXXRecordDecl();
  if (const auto *dependent = type->getAs<TemplateSpecializationType>(); dependent && !item)
    item = dependent->getTemplateName().getAsTemplateDecl();
  return item && item->getIdentifier() &&
         (item->getName() == "nd_item" || item->getName() == "item") &&
         StringRef(item->getQualifiedNameAsString()).contains("sycl::");
}

} // namespace hetcheck
