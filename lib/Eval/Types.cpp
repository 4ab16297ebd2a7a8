// What the evaluator needs to know of Clang's types: sizes, layouts and template arguments.
#include "hetcheck/Eval/Evaluator.h"

#include <clang/AST/DeclTemplate.h>
#include <clang/AST/RecordLayout.h>

namespace hetcheck {
using namespace clang;
namespace {

const TemplateArgument *argumentOf(QualType type, unsigned index) {
  const auto *instance = type.isNull() ? nullptr
                                       : dyn_cast_or_null<ClassTemplateSpecializationDecl>(
                                             type.getNonReferenceType()->getAsCXXRecordDecl());
  if (!instance || index >= instance->getTemplateArgs().size()) return nullptr;
  return &instance->getTemplateArgs()[index];
}

bool hasLayout(const RecordDecl *record) {
  return record && record->getDefinition() && !record->getDefinition()->isInvalidDecl() &&
         !record->isDependentType();
}

/// Clang has no layout for a record with an error, such as a member of an unknown type.
bool isBroken(const RecordDecl *record) {
  return record && record->getDefinition() && record->getDefinition()->isInvalidDecl() &&
         !record->isDependentType();
}

} // namespace

const Evaluator::StandInLayout &Evaluator::standInLayout(const RecordDecl &record) {
  const RecordDecl *definition = record.getDefinition();
  // A record that holds itself finds the entry that is under way.
  const auto [known, isNew] = standInLayouts_.try_emplace(definition);
  if (!isNew) return known->second;
  StandInLayout layout;
  std::int64_t next = 0;
  const auto place = [&](const void *part, QualType type) {
    layout.offsets[part] = next;
    layout.size = std::max<std::int64_t>(layout.size, next + sizeOf(type));
    if (!definition->isUnion()) next = std::int64_t(llvm::alignTo(layout.size, WordType.bytes));
  };
  if (const auto *derived = dyn_cast<CXXRecordDecl>(definition))
    for (const CXXBaseSpecifier &base : derived->bases()) place(&base, base.getType());
  for (const FieldDecl *member : definition->fields()) place(member, member->getType());
  layout.size = std::int64_t(llvm::alignTo(layout.size, WordType.bytes));
  return known->second = std::move(layout);
}

QualType Evaluator::typeOf(const RecordDecl &record) {
  return record.getASTContext().getCanonicalTagType(&record);
}

bool Evaluator::isScalar(QualType type) {
  if (const auto *atomic = type->getAs<AtomicType>()) type = atomic->getValueType();
  return !type->isRecordType() && !type->isArrayType() && !type->isVectorType() &&
         !type->isAnyComplexType() && !type->isFunctionType() && !type->isVoidType();
}

ScalarType Evaluator::scalarType(QualType type) {
  using Kind = ScalarType::Kind;
  if (const auto *atomic = type->getAs<AtomicType>()) type = atomic->getValueType();
  if (type->isPointerType() || type->isReferenceType() || type->isNullPtrType()) return PointerType;
  if (type->isBooleanType()) return BoolType;
  const auto bytes = static_cast<std::uint8_t>(std::clamp<std::int64_t>(sizeOf(type), 1, 16));
  if (type->isRealFloatingType()) return {Kind::Real, bytes, true};
  return {Kind::Integer, bytes, type->isSignedIntegerOrEnumerationType()};
}

std::int64_t Evaluator::sizeOf(QualType type) {
  if (const auto known = sizes_.find(type); known != sizes_.end()) return known->second;
  const std::int64_t size = measure(type);
  return sizes_[type] = size;
}

std::int64_t Evaluator::measure(QualType type) {
  if (type->isReferenceType()) return PointerType.bytes;
  if (const RecordDecl *record = elementOf(type)->getAsRecordDecl(); isBroken(record)) {
    const ConstantArrayType *array = context().getAsConstantArrayType(type);
    return array ? array->getSExtSize() * sizeOf(array->getElementType())
                 : standInLayout(*record).size;
  }
  if (type->isIncompleteType() || type->isFunctionType() || type->isDependentType() ||
      type->isPlaceholderType() || type->isUndeducedType() || type->containsErrors() ||
      !type->isConstantSizeType())
    return 1;
  if (const RecordDecl *record = elementOf(type)->getAsRecordDecl(); record && !hasLayout(record))
    return 1;
  // It may be a type of another unit.
  const TagDecl *tag = elementOf(type)->getAsTagDecl();
  return (tag ? tag->getASTContext() : context()).getTypeSizeInChars(type).getQuantity();
}

Term Evaluator::dynamicSizeOf(QualType type) {
  const VariableArrayType *array = context().getAsVariableArrayType(type);
  if (!array) return machine_.constant(sizeOf(type));
  const Term count = array->getSizeExpr() ? value(array->getSizeExpr()) : machine_.lost(IntType);
  return count * dynamicSizeOf(array->getElementType());
}

QualType Evaluator::elementOf(QualType type) {
  while (const ArrayType *array = type->getAsArrayTypeUnsafe()) type = array->getElementType();
  return type;
}

std::int64_t Evaluator::offsetOf(const FieldDecl &field) {
  if (isBroken(field.getParent())) return standInLayout(*field.getParent()).offsets.lookup(&field);
  if (!hasLayout(field.getParent())) return std::int64_t(field.getFieldIndex()) * WordType.bytes;
  const ASTContext &own = field.getASTContext();
  return static_cast<std::int64_t>(own.getFieldOffset(&field) / own.getCharWidth());
}

std::int64_t Evaluator::baseOffset(const CXXRecordDecl &derived, const CXXBaseSpecifier &base) {
  const CXXRecordDecl *record = base.getType()->getAsCXXRecordDecl();
  if (isBroken(&derived)) return standInLayout(derived).offsets.lookup(&base);
  if (!hasLayout(&derived) || !hasLayout(record)) return 0;
  const ASTRecordLayout &layout = derived.getASTContext().getASTRecordLayout(&derived);
  return (base.isVirtual() ? layout.getVBaseClassOffset(record) : layout.getBaseClassOffset(record))
      .getQuantity();
}

std::optional<Argument> Evaluator::field(Term object, QualType type, StringRef name) {
  const RecordDecl *record = type->getAsRecordDecl();
  if (!hasLayout(record)) return std::nullopt;
  for (const FieldDecl *member : record->getDefinition()->fields()) {
    const Term address = object + offsetOf(*member);
    if (member->getName() == name)
      return Argument{address, member->getType().getUnqualifiedType(), true};
    if (member->isAnonymousStructOrUnion())
      if (const auto inner = field(address, member->getType(), name)) return inner;
  }
  if (const auto *derived = dyn_cast<CXXRecordDecl>(record->getDefinition()))
    for (const CXXBaseSpecifier &base : derived->bases())
      if (const auto inner = field(object + baseOffset(*derived, base), base.getType(), name))
        return inner;
  return std::nullopt;
}

Term Evaluator::fieldValue(Term object, QualType type, StringRef name) {
  const std::optional<Argument> found = field(object, type, name);
  return found && isScalar(found->type) ? machine_.peek(found->term, scalarType(found->type))
                                        : machine_.lost(IntType);
}

std::optional<Int> Evaluator::integerArgument(QualType specialisation, unsigned index) {
  const TemplateArgument *argument = argumentOf(specialisation, index);
  if (!argument || argument->getKind() != TemplateArgument::Integral) return std::nullopt;
  const llvm::APSInt number = argument->getAsIntegral().extOrTrunc(64);
  return number.isSigned() ? Int(number.getSExtValue()) : Int(number.getZExtValue());
}

QualType Evaluator::typeArgument(QualType specialisation, unsigned index) {
  const TemplateArgument *argument = argumentOf(specialisation, index);
  return argument && argument->getKind() == TemplateArgument::Type ? argument->getAsType()
                                                                   : QualType();
}

} // namespace hetcheck
