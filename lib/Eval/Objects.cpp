// Construction, destruction, `new` and `delete`.
#include "hetcheck/Eval/Evaluator.h"

#include <clang/AST/DeclTemplate.h>
#include <llvm/Support/SaveAndRestore.h>

namespace hetcheck {
using namespace clang;
namespace {

/// The elements of longer arrays are not constructed or destroyed one by one.
constexpr std::int64_t MaxElements = 64;

bool isZero(const Expr &value, const ASTContext &context) {
  Expr::EvalResult result;
  if (isa<ImplicitValueInitExpr>(value)) return true;
  if (value.containsErrors() || !value.EvaluateAsRValue(result, context) || result.HasSideEffects)
    return false;
  const APValue &held = result.Val;
  return (held.isInt() && held.getInt().isZero()) ||
         (held.isFloat() && held.getFloat().isPosZero()) ||
         (held.isLValue() && held.isNullPointer());
}

/// What a constructor leaves in each of many elements: nothing, zeros, or else what is lost.
///   struct Range { float low = 0, high = 0; };
///   Range *found = new Range[n];
Fill fillBy(const CXXConstructorDecl &declared) {
  const auto *constructor = cast_or_null<CXXConstructorDecl>(declared.getDefinition());
  if (declared.isTrivial() && declared.isDefaultConstructor()) return Fill::Undefined;
  if (!constructor || !constructor->param_empty() || !constructor->hasTrivialBody() ||
      constructor->getParent()->isDynamicClass())
    return Fill::Lost;
  Fill all = Fill::Undefined;
  for (const CXXCtorInitializer *member : constructor->inits()) {
    const auto *nested = dyn_cast<CXXConstructExpr>(member->getInit());
    Fill own = isZero(*member->getInit(), constructor->getASTContext()) ? Fill::Zero : Fill::Lost;
    if (nested) own = fillBy(*nested->getConstructor());
    if (own == Fill::Lost) return own;
    if (own == Fill::Zero || (nested && nested->requiresZeroInitialization())) all = Fill::Zero;
  }
  return all;
}

} // namespace

void Evaluator::evaluateConstruct(Term address, const CXXConstructExpr &expression) {
  if (expression.isElidable())
    if (const auto *source =
            dyn_cast<MaterializeTemporaryExpr>(expression.getArg(0)->IgnoreImpCasts()))
      return initialiseAggregate(address, source->getSubExpr());
  const std::int64_t each = std::max<std::int64_t>(sizeOf(elementOf(expression.getType())), 1);
  constructAll(address, expression, machine_.constant(sizeOf(expression.getType()) / each));
}

void Evaluator::constructAll(Term address, const CXXConstructExpr &expression, Term count) {
  const CXXConstructorDecl &constructor = *expression.getConstructor();
  const QualType element = elementOf(expression.getType()).getUnqualifiedType();
  const std::int64_t size = sizeOf(element);
  // An empty class may share its address with another member.
  if (expression.requiresZeroInitialization() && !constructor.getParent()->isEmpty())
    machine_.setContents(address, count * size, Fill::Zero);
  if (constructor.isTrivial() && constructor.isDefaultConstructor()) return;
  if (!count.isConstant() || count.value() > MaxElements) {
    if (!isLibrary(constructor) && isRelevant(constructor)) {
      noteEscape(constructor);
      machine_.emit(Unfollowed{{}, true, true});
    }
    if (const Fill fill = fillBy(constructor); fill != Fill::Undefined)
      machine_.setContents(address, count * size, fill);
    return;
  }
  const bool isComplete = expression.getConstructionKind() == CXXConstructionKind::Complete;
  for (Int offset = 0; offset < count.value() * size; offset += size) {
    Call call{machine_, &constructor, &expression};
    call.self = call.result = address + offset;
    call.selfType = call.resultType = element;
    addArguments(call, ArrayRef(expression.getArgs(), expression.getNumArgs()));
    const bool copiesElement =
        constructor.isCopyOrMoveConstructor() && expression.getArg(0)->getBeginLoc().isValid();
    location_ = copiesElement ? expression.getArg(0)->getBeginLoc() : expression.getLocation();
    if (isComplete) noteCompleteObject(call.self, *constructor.getParent(), false);
    perform(call, call.self);
    if (isComplete) noteCompleteObject(call.self, *constructor.getParent(), true);
  }
}

bool Evaluator::construct(Term address, QualType type, std::span<const Argument> arguments) {
  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  if (!record || !record->hasDefinition()) return false;
  const CXXConstructorDecl *best = nullptr;
  int bestScore = -1;
  const auto consider = [&](const FunctionDecl *function) {
    const auto *constructor = dyn_cast_or_null<CXXConstructorDecl>(function);
    // What a library would have called for the program may not have been instantiated.
    if (!constructor || constructor->isTemplated() || constructor->isDeleted() ||
        (!constructor->isReferenced() && !constructor->hasBody() && !isLibrary(*constructor)) ||
        arguments.size() < constructor->getMinRequiredArguments() ||
        arguments.size() > constructor->getNumParams())
      return;
    int score = 0;
    for (unsigned index = 0; index < arguments.size(); ++index) {
      const QualType wanted = constructor->getParamDecl(index)->getType().getNonReferenceType();
      const bool isSame = context().hasSameUnqualifiedType(wanted, arguments[index].type);
      if (!isSame && !(isScalar(wanted) && isScalar(arguments[index].type))) return;
      const Expr *source = arguments[index].expression;
      score += 2 * isSame + (constructor->getParamDecl(index)->getType()->isRValueReferenceType() ==
                             (source && !source->isLValue()));
    }
    if (score > bestScore) std::tie(best, bestScore) = std::pair(constructor, score);
  };
  for (const Decl *member : record->getDefinition()->decls()) {
    if (const auto *generic = dyn_cast<FunctionTemplateDecl>(member))
      for (const FunctionDecl *instance : generic->specializations()) consider(instance);
    consider(dyn_cast<FunctionDecl>(member));
  }
  if (!best) return false;
  Call call{machine_, best};
  call.self = call.result = address;
  call.selfType = call.resultType = type;
  call.arguments.assign(arguments.begin(), arguments.end());
  const SourceLocation caller = location_;
  for (unsigned index = call.size(); index < best->getNumParams(); ++index)
    if (const ParmVarDecl *parameter = best->getParamDecl(index); parameter->getInit())
      addArguments(call, {parameter->getInit()});
  location_ = caller;

  noteCompleteObject(address, *record, false);
  perform(call, address);
  noteCompleteObject(address, *record, true);
  return true;
}

void Evaluator::initialiseMembers(const CXXConstructorDecl &constructor,
                                  std::span<const Argument> arguments) {
  const Term self = frame_->self;
  const CXXRecordDecl &record = *constructor.getParent();
  if (!tryBlocks_.empty() && self)
    cleanups_.push_back({.address = self, .type = typeOf(record), .isUnfinished = true});
  for (const CXXCtorInitializer *member : constructor.inits())
    scoped([&] {
      Term address = self;
      if (const IndirectFieldDecl *nested = member->getIndirectMember())
        for (const NamedDecl *link : nested->chain().drop_back())
          address = address + offsetOf(*cast<FieldDecl>(link));
      if (const FieldDecl *field = member->getAnyMember())
        return initialiseField(address, *field, member->getInit());
      // The complete object's constructor makes the virtual bases.
      const bool isShared = member->isBaseInitializer() && member->isBaseVirtual();
      if (isShared && !isCompleteObject(self, record)) return;
      for (const CXXBaseSpecifier &base : isShared ? record.vbases() : record.bases())
        if (member->isBaseInitializer() &&
            context().hasSameUnqualifiedType(base.getType(), QualType(member->getBaseClass(), 0)))
          address = self + baseOffset(record, base);
      const auto *inherited =
          dyn_cast<CXXInheritedCtorInitExpr>(member->getInit()->IgnoreImplicit());
      if (!inherited) return initialiseAggregate(address, member->getInit());
      Call call{machine_, inherited->getConstructor()};
      call.self = call.result = address;
      call.selfType = call.resultType = inherited->getType();
      call.arguments.assign(arguments.begin(), arguments.end());
      perform(call, address);
    });
}

void Evaluator::destroyMembers(const CXXRecordDecl &record, Term self) {
  if (record.isUnion() || !self) return;
  const llvm::SmallVector<const FieldDecl *> fields(record.fields());
  for (const FieldDecl *field : llvm::reverse(fields))
    destroy(self + offsetOf(*field), field->getType());
  for (const CXXBaseSpecifier &base : llvm::reverse(record.bases()))
    if (!base.isVirtual()) destroy(self + baseOffset(record, base), base.getType());
  for (const CXXBaseSpecifier &base : llvm::reverse(record.vbases()))
    if (isCompleteObject(self, record)) destroy(self + baseOffset(record, base), base.getType());
}

bool Evaluator::hasRelevantDestructor(QualType type, unsigned depth) {
  constexpr unsigned MaxDepth = 6;
  const CXXRecordDecl *record = type.isNull() ? nullptr : elementOf(type)->getAsCXXRecordDecl();
  if (!record || !record->hasDefinition() || depth > MaxDepth) return false;
  const auto holds = [&](QualType part) { return hasRelevantDestructor(part, depth + 1); };
  if (isLibrary(*record)) {
    const auto *instance = dyn_cast<ClassTemplateSpecializationDecl>(record);
    std::vector<TemplateArgument> arguments;
    if (instance) arguments = instance->getTemplateArgs().asArray();
    for (std::size_t index = 0; index < arguments.size(); ++index) {
      const TemplateArgument argument = arguments[index];
      if (argument.getKind() == TemplateArgument::Pack)
        llvm::append_range(arguments, argument.pack_elements());
      if (argument.getKind() == TemplateArgument::Type && holds(argument.getAsType())) return true;
    }
    return false;
  }
  return (record->getDestructor() && isRelevant(*record->getDestructor())) ||
         llvm::any_of(record->fields(),
                      [&](const FieldDecl *field) { return holds(field->getType()); }) ||
         llvm::any_of(record->bases(),
                      [&](const CXXBaseSpecifier &base) { return holds(base.getType()); });
}

void Evaluator::skipDestructors(QualType type) {
  if (!machine_.launch() && hasRelevantDestructor(type)) machine_.emit(Unfollowed{{}, true, true});
}

void Evaluator::destroy(Term address, QualType type) {
  const std::int64_t each = std::max<std::int64_t>(sizeOf(elementOf(type)), 1);
  destroyAll(address, elementOf(type),
             machine_.constant(std::max<std::int64_t>(sizeOf(type) / each, 1)));
}

void Evaluator::destroyObject(Term address, QualType type) {
  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  const bool isDynamic = record && record->hasDefinition() && record->isDynamicClass();
  if (const Subobject *part = isDynamic ? subobjectAt(address) : nullptr)
    return destroy(address - part->offset, typeOf(*part->complete));
  destroy(address, type);
}

void Evaluator::destroyAll(Term address, QualType type, Term count) {
  const QualType element = type.getUnqualifiedType();
  const CXXRecordDecl *record = element->getAsCXXRecordDecl();
  // An object of unknown type may be a guard that waits when it ends.
  //   { StreamScope scope(stream); fill<<<1, 64, 0, stream>>>(flags); }
  //   use(flags[0]);
  if (record && !machine_.launch() && unitOf(*record).isStandIn(*record))
    return void(machine_.emit(Unfollowed{}));
  if (!record || !record->hasDefinition() || record->hasTrivialDestructor()) return;
  const std::int64_t size = std::max<std::int64_t>(sizeOf(element), 1);
  if (!count || count.range().high > MaxElements) return skipDestructors(element);
  for (Int index = count.range().high; index-- > 0;)
    machine_.branch(lt(machine_.constant(index), count), [&] {
      scoped([&] {
        Call call{machine_, record->getDestructor()};
        call.self = address + Int(index) * size;
        call.selfType = element;
        call.resultType = context().VoidTy;
        if (!call.callee || (!isLibrary(*call.callee) && !call.callee->isUserProvided()))
          destroyMembers(*record->getDefinition(), call.self);
        else
          perform(call, call.self);
      });
    });
}

Term Evaluator::evaluateNew(const CXXNewExpr &expression) {
  const QualType type = expression.getAllocatedType();
  Term count = machine_.constant(1);
  if (const std::optional<const Expr *> length = expression.getArraySize()) count = value(*length);
  Term address;
  for (const Expr *argument : expression.placement_arguments())
    if (const Term place = evaluate(argument); argument->getType()->isPointerType())
      address = place;
  location_ = expression.getBeginLoc();
  const Term size = count * sizeOf(type);
  if (!address) {
    address = machine_.allocateOnHeap("the new object", size);
    machine_.objectOf(address)->elementSize = static_cast<std::uint32_t>(sizeOf(elementOf(type)));
  }
  const Expr *initialiser = expression.getInitializer();
  if (!initialiser) return address;
  if (!expression.isArray())
    initialise(address, type, initialiser);
  else if (initialiser->getType()->isConstantArrayType() &&
           sizeOf(initialiser->getType()) == size.value())
    initialiseAggregate(address, initialiser);
  else if (const auto *construct = dyn_cast<CXXConstructExpr>(initialiser))
    constructAll(address, *construct,
                 count * (sizeOf(type) / std::max<std::int64_t>(sizeOf(elementOf(type)), 1)));
  else
    machine_.setContents(address, size,
                         isa<ImplicitValueInitExpr>(initialiser) ? Fill::Zero : Fill::Lost);
  return address;
}

void Evaluator::evaluateDelete(const CXXDeleteExpr &expression) {
  const Term address = value(expression.getArgument());
  location_ = expression.getBeginLoc();
  machine_.branch(isSet(address), [&] {
    const QualType type = expression.getDestroyedType();
    const MemoryObject *array = machine_.objectOf(address);
    if (!type.isNull() && expression.isArrayForm())
      destroyAll(address, elementOf(type),
                 array && array->size
                     ? floorDiv(array->size, machine_.constant(sizeOf(elementOf(type))))
                     : Term());
    else if (!type.isNull())
      destroyObject(address, type);
    machine_.release(address, HostUse::Kind::Free);
  });
}

} // namespace hetcheck
