// Gives the integers that a kernel is launched with the names that the kernel has for them.
#include "hetcheck/Eval/Evaluator.h"

namespace hetcheck {
using namespace clang;
namespace {

/// Sizes and strides come in short arrays and shallow structs; what is larger is a table.
constexpr std::uint64_t MaxElements = 8;
constexpr unsigned MaxDepth = 4;

} // namespace

void Evaluator::nameParts(const std::string &name, Term address, QualType type, unsigned depth) {
  if (depth > MaxDepth || type->containsErrors()) return;
  if (type->isIntegralOrEnumerationType()) {
    if (const Term value = machine_.peek(address, scalarType(type)); value.has(trait::Parameter))
      control_.launch()->arguments.push_back({name, machine_.atLaunch(value)});
  } else if (const ConstantArrayType *array = context().getAsConstantArrayType(type)) {

    const std::uint64_t length = array->getZExtSize();
    for (std::uint64_t index = 0; length <= MaxElements && index < length; ++index)
      nameParts(name + "[" + std::to_string(index) + "]",
                address + Int(index) * sizeOf(array->getElementType()), array->getElementType(),
                depth + 1);
  } else if (const RecordDecl *record = type->getAsRecordDecl();
             record && record->isCompleteDefinition() &&
             (!isLibrary(*record) || unit_->isStandIn(*record) || type.isTrivialType(context()))) {
    const auto *own = dyn_cast<CXXRecordDecl>(record);
    for (const FieldDecl *field : record->fields()) {
      StringRef part = field->getName();
      if (own && own->isLambda() && field->getFieldIndex() < own->capture_size())
        if (const LambdaCapture *capture = own->getCapture(field->getFieldIndex());
            capture->capturesVariable())
          part = capture->getCapturedVar()->getName();
      QualType held = field->getType();
      // The arrays of a stand-in have an invented length.
      if (held->isConstantArrayType() && unit_->isStandIn(*record))
        held = context().getConstantArrayType(elementOf(held), llvm::APInt(64, MaxElements),
                                              nullptr, ArraySizeModifier::Normal, 0);
      if (!field->isBitField())
        nameParts(name + (name.empty() || part.empty() ? "" : ".") + part.str(),
                  address + offsetOf(*field), held, depth + 1);
    }
    for (const CXXBaseSpecifier &base :
         own ? own->bases() : CXXRecordDecl::base_class_const_range({}, {}))
      nameParts(name, address + baseOffset(*own, base), base.getType(), depth + 1);
  }
}

void Evaluator::nameArguments(const FunctionDecl &kernel, const std::optional<Argument> &functor,
                              std::span<const Argument> arguments) {
  if (!machine_.launch() || machine_.isTrial()) return;
  if (functor && functor->isAddress) nameParts("", functor->term, functor->type, 0);
  for (unsigned index = 0; index < kernel.getNumParams() && index < arguments.size(); ++index) {
    const Argument &argument = arguments[index];
    const std::string name = kernel.getParamDecl(index)->getNameAsString();
    if (name.empty() || !argument.term) continue;
    if (argument.isAddress)
      nameParts(name, argument.term, argument.type, 0);
    else if (argument.type->isIntegralOrEnumerationType() && argument.term.has(trait::Parameter))
      control_.launch()->arguments.push_back({name, machine_.atLaunch(argument.term)});
  }
}

} // namespace hetcheck
