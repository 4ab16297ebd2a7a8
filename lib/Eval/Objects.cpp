// Construction, destruction, `new`, `delete` and virtual dispatch.
#include "hetcheck/Eval/Evaluator.h"

#include <clang/AST/DeclTemplate.h>
#include <llvm/Support/SaveAndRestore.h>

namespace hetcheck {
using namespace clang;
namespace {

/// The elements of longer arrays are not constructed or destroyed one by one.
constexpr std::int64_t MaxElements = 64;

} // namespace

void Evaluator::evaluateConstruct(Term address, const CXXConstructExpr &expression) {
  const CXXConstructorDecl &constructor = *expression.getConstructor();
  if (expression.isElidable())
    if (const auto *source =
            dyn_cast<MaterializeTemporaryExpr>(expression.getArg(0)->IgnoreImpCasts()))
      return initialiseAggregate(address, source->getSubExpr());
  const QualType element = elementOf(expression.getType()).getUnqualifiedType();
  const std::int64_t size = sizeOf(expression.getType());
  if (expression.requiresZeroInitialization())
    machine_.setContents(address, machine_.constant(size), Fill::Zero);
  if (constructor.isTrivial() && constructor.isDefaultConstructor()) return;
  if (size > MaxElements * sizeOf(element))
    return machine_.setContents(address, machine_.constant(size), Fill::Lost);
  for (std::int64_t offset = 0; offset < size;
       offset += std::max<std::int64_t>(sizeOf(element), 1)) {
    Call call{machine_, &constructor, &expression};
    call.self = call.result = address + offset;
    call.selfType = call.resultType = element;
    addArguments(call, ArrayRef(expression.getArgs(), expression.getNumArgs()));
    const bool copiesElement =
        constructor.isCopyOrMoveConstructor() && expression.getArg(0)->getBeginLoc().isValid();
    location_ = copiesElement ? expression.getArg(0)->getBeginLoc() : expression.getLocation();
    perform(call, call.self);
    if (constructor.getParent()->isPolymorphic())
      dynamicTypes_[call.self] = constructor.getParent();
  }
}

bool Evaluator::construct(Term address, QualType type, std::span<const Argument> arguments) {
  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  if (!record || !record->hasDefinition()) return false;
  const CXXConstructorDecl *best = nullptr;
  int bestScore = -1;
  const auto consider = [&](const FunctionDecl *function) {
    const auto *constructor = dyn_cast_or_null<CXXConstructorDecl>(function);
    if (!constructor || constructor->isTemplated() || !constructor->isReferenced() ||
        arguments.size() < constructor->getMinRequiredArguments() ||
        arguments.size() > constructor->getNumParams())
      return;
    int score = 0;
    for (unsigned index = 0; index < arguments.size(); ++index) {
      const QualType wanted = constructor->getParamDecl(index)->getType().getNonReferenceType();
      const bool isSame = context().hasSameUnqualifiedType(wanted, arguments[index].type);
      if (!isSame && !(isScalar(wanted) && isScalar(arguments[index].type))) return;
      score += isSame;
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
  for (unsigned index = call.size(); index < best->getNumParams(); ++index)
    if (const ParmVarDecl *parameter = best->getParamDecl(index); parameter->getInit())
      addArguments(call, {parameter->getInit()});
  perform(call, address);
  if (record->isPolymorphic()) dynamicTypes_[address] = record->getDefinition();
  return true;
}

void Evaluator::initialiseMembers(const CXXConstructorDecl &constructor,
                                  std::span<const Argument> arguments) {
  const Term self = frame_->self;
  const CXXRecordDecl &record = *constructor.getParent();
  for (const CXXCtorInitializer *member : constructor.inits())
    scoped([&] {
      Term address = self;
      if (const IndirectFieldDecl *nested = member->getIndirectMember())
        for (const NamedDecl *link : nested->chain().drop_back())
          address = address + offsetOf(*cast<FieldDecl>(link));
      if (const FieldDecl *field = member->getAnyMember())
        return initialiseField(address, *field, member->getInit());
      for (const CXXBaseSpecifier &base : record.bases())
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
    destroy(self + baseOffset(record, base), base.getType());
}

void Evaluator::destroy(Term address, QualType type) {
  const QualType element = elementOf(type).getUnqualifiedType();
  const CXXRecordDecl *record = element->getAsCXXRecordDecl();
  // An object of unknown type may be a guard that waits when it ends.
  //   { StreamScope scope(stream); fill<<<1, 64, 0, stream>>>(flags); }
  //   use(flags[0]);
  if (record && !machine_.launch() && unit_->isStandIn(*record))
    return void(machine_.emit(Unfollowed{{}, true, true}));
  if (!record || !record->hasDefinition() || record->hasTrivialDestructor() ||
      !record->getDestructor())
    return;
  const std::int64_t size = std::max<std::int64_t>(sizeOf(element), 1);
  for (std::int64_t index = std::min(sizeOf(type) / size, MaxElements); index-- > 0;)
    scoped([&] {
      Call call{machine_, record->getDestructor()};
      call.self = address + Int(index) * size;
      call.selfType = element;
      call.resultType = context().VoidTy;
      if (!isLibrary(*call.callee) && !call.callee->isUserProvided())
        destroyMembers(*record->getDefinition(), call.self);
      else
        perform(call, call.self);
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
    address = machine_.allocate(machine_.launch() ? Space::Private : Space::Pageable,
                                "the new object", size);
    machine_.objectOf(address)->elementSize = static_cast<std::uint32_t>(sizeOf(elementOf(type)));
  }
  const Expr *initialiser = expression.getInitializer();
  if (!initialiser) return address;
  if (!expression.isArray())
    initialise(address, type, initialiser);
  else if (initialiser->getType()->isConstantArrayType() &&
           sizeOf(initialiser->getType()) == size.value())
    initialiseAggregate(address, initialiser);
  else if (const auto *construct = dyn_cast<CXXConstructExpr>(initialiser);
           !construct || !construct->getConstructor()->isTrivial())
    machine_.setContents(address, size,
                         isa<ImplicitValueInitExpr>(initialiser) ? Fill::Zero : Fill::Lost);
  return address;
}

void Evaluator::evaluateDelete(const CXXDeleteExpr &expression) {
  const Term address = value(expression.getArgument());
  location_ = expression.getBeginLoc();
  machine_.branch(isSet(address), [&] {
    const auto dynamic = dynamicTypes_.find(address);
    if (!expression.isArrayForm() && !expression.getDestroyedType().isNull())
      destroy(address, dynamic == dynamicTypes_.end()
                           ? expression.getDestroyedType()
                           : QualType(context().getCanonicalTagType(dynamic->second)));
    machine_.release(address, HostUse::Kind::Free);
  });
}

// Moves `self` to the overrider's class.
const CXXMethodDecl *Evaluator::overrider(const CXXMethodDecl &method, Term &self) {
  const std::vector<Target> targets = targetsOf(assuming(self, machine_.guard()));
  if (targets.size() != 1) return &method;
  const Term address = targets[0].offset + baseOf(targets[0].object);
  const auto dynamic = dynamicTypes_.find(address);
  if (dynamic == dynamicTypes_.end() || !dynamic->second->isDerivedFrom(method.getParent()))
    return &method;
  const CXXMethodDecl *found = method.getCorrespondingMethodInClass(dynamic->second);
  self = address;
  return found ? found : &method;
}

} // namespace hetcheck
