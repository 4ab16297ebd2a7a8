// Where variables live: locals, captures, globals, shared variables and literals.
#include "Linker.h"
#include "hetcheck/Eval/Evaluator.h"
#include "hetcheck/Model/Tags.h"

#include <clang/AST/ASTLambda.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclOpenMP.h>
#include <llvm/Support/SaveAndRestore.h>

namespace hetcheck {
using namespace clang;
namespace {

bool isShared(const VarDecl &variable) {
  const auto *allocation = variable.getAttr<OMPAllocateDeclAttr>();
  const bool isForTeam = allocation && variable.hasGlobalStorage() &&
                         (allocation->getAllocatorType() == OMPAllocateDeclAttr::OMPPTeamMemAlloc ||
                          allocation->getAllocatorType() == OMPAllocateDeclAttr::OMPCGroupMemAlloc);
  return isForTeam || variable.hasAttr<CUDASharedAttr>() ||
         variable.getType().getAddressSpace() == LangAS::opencl_local;
}

bool isOnDevice(const VarDecl &variable) {
  const auto *constant = variable.getAttr<CUDAConstantAttr>();
  return variable.hasAttr<CUDADeviceAttr>() || (constant && !constant->isImplicit()) ||
         variable.getASTContext().getLangOpts().OpenCL;
}

/// `const char *source = "..."`, or an array of such: seldom declared constant, and seldom changed.
bool pointsToLiterals(const Expr *initialiser) {
  if (const auto *list = dyn_cast_or_null<InitListExpr>(initialiser))
    return list->getNumInits() > 0 && llvm::all_of(list->inits(), pointsToLiterals);
  return initialiser && initialiser->getType()->isPointerType() &&
         isa<StringLiteral>(initialiser->IgnoreParenImpCasts());
}

} // namespace

Term Evaluator::allocateTyped(Space space, std::string_view name, QualType type, Fill fill) {
  const Term size = type->isIncompleteType() ? Term() : dynamicSizeOf(type);
  const Term address = machine_.allocate(space, name, size, fill);
  if (!type->isArrayType()) return address;
  const ObjectId id = objectAt(address.value());
  control_.program().objects[id].site = here();
  control_.program().objects[id].elementSize = static_cast<std::uint32_t>(sizeOf(elementOf(type)));
  for (const ConstantArrayType *array = context().getAsConstantArrayType(type); array;
       array = context().getAsConstantArrayType(array->getElementType()))
    control_.program().objects[id].shape.push_back(machine_.constant(array->getZExtSize()));
  return address;
}

Term Evaluator::temporary(QualType type) {
  const Term address =
      machine_.allocate(machine_.localSpace(), "temporary", machine_.constant(sizeOf(type)));
  cleanups_.push_back({address, {}, {}});
  return address;
}

Term Evaluator::materialise(Term value, QualType type) {
  const Term address = temporary(type);
  machine_.poke(address, value, scalarType(type));
  return address;
}

Term Evaluator::named(Term value, Term address, ScalarType type) {
  constexpr Int MaxOffset = 4096;
  if (type.kind != ScalarType::Kind::Integer || value.tag().extent != 0 || !address.isConstant() ||
      value.has(trait::Varying))
    return value;
  const ObjectId object = objectAt(address.value());
  const Int offset = address.value() - baseOf(object);
  if (offset < 0 || offset >= MaxOffset) return value;
  Tag tag = value.tag();
  tag.extent = extentAt(object, static_cast<std::uint32_t>(offset));
  return value.tagged(tag);
}

Term Evaluator::bind(const ValueDecl &variable, Term address) {
  return std::exchange(frame_->variables[&variable], address);
}

void Evaluator::declare(const VarDecl &variable) {
  if (!variable.hasLocalStorage() || isShared(variable) ||
      variable.getType().getAddressSpace() == LangAS::opencl_constant)
    return;
  const QualType type = variable.getType();
  location_ = variable.getLocation();
  const std::size_t kept = extended_.size();
  Term address;
  if (variable.isInvalidDecl() || type->containsErrors()) {
    address = machine_.allocate(machine_.localSpace(), variable.getName(), {}, Fill::Lost);
    bind(variable, address);
    if (machine_.launch()) machine_.gap("code with a parse error", true);
  } else if (type->isReferenceType() && variable.getInit()) {
    scoped([&] {
      const Term target = evaluate(variable.getInit());
      bind(variable, target);
    });
  } else {
    address = allocateTyped(machine_.localSpace(), variable.getName(), type, Fill::Undefined);
    bind(variable, address);
    if (variable.getInit()) scoped([&] { initialise(address, type, variable.getInit()); });
    machine_.objectOf(address)->isConstant = type.isConstQualified() && type->isArithmeticType();
    nameHeld(address, variable);
  }
  cleanups_.insert(cleanups_.end(), extended_.begin() + static_cast<std::ptrdiff_t>(kept),
                   extended_.end());
  extended_.resize(kept);
  const RecordDecl *record = type->getAsRecordDecl();
  const bool isDestructed = type.isDestructedType() || (record && unit_->isStandIn(*record));
  const auto *cleanup = variable.getAttr<CleanupAttr>();
  if (address)
    cleanups_.push_back({address,
                         isDestructed ? type : QualType(),
                         {},
                         cleanup ? cleanup->getFunctionDecl() : nullptr});
  if (const auto *decomposition = dyn_cast<DecompositionDecl>(&variable))
    for (const BindingDecl *binding : decomposition->bindings())
      if (const VarDecl *holder = binding->getHoldingVar()) declare(*holder);
}

// What lives as long as the program is made on first use, as if it had always been there.
Term Evaluator::initialiseStatic(const void *key, llvm::function_ref<Term()> make) {
  if (const Term known = globals_.lookup(key)) return known;
  Frame root;
  root.unit = unit_;
  const llvm::SaveAndRestore frame(frame_, &root);
  const llvm::SaveAndRestore location(location_);
  const llvm::SaveAndRestore extended(extended_);
  Term address;
  control_.initialiseStatic([&] { scoped([&] { address = make(); }); });
  return globals_[key] = address;
}

Term Evaluator::sharedVariable(const VarDecl &variable) {
  if (variable.hasExternalStorage()) {
    const Term address = machine_.dynamicShared();
    MemoryObject &object = *machine_.objectOf(address);
    if (object.elementSize == 0) {
      object.name = variable.getName();
      object.elementSize = static_cast<std::uint32_t>(sizeOf(elementOf(variable.getType())));
    }
    return address;
  }
  if (const Term known = control_.sharedVariable(&variable)) return known;
  const llvm::SaveAndRestore location(location_, variable.getLocation());
  return control_.sharedVariable(&variable) =
             allocateTyped(Space::Shared, variable.getName(), variable.getType(), Fill::Undefined);
}

Term Evaluator::global(const VarDecl &declaration) {
  const VarDecl &variable = *definitionOf(declaration);
  const void *key = linker_->keyOf(variable);
  if (const Term known = globals_.lookup(key)) return known;
  const llvm::SaveAndRestore unit(unit_, &unitOf(variable));
  const Term made = initialiseStatic(key, [&] {
    const VarDecl *definition = &variable;
    const Expr *initialiser = variable.getAnyInitializer(definition);
    if (!initialiser) definition = variable.getMostRecentDecl();
    const QualType type = definition->getType();
    location_ = definition->getLocation();
    if (initialiser && (initialiser->isValueDependent() || definition->isInvalidDecl()))
      initialiser = nullptr;
    if (type->isReferenceType())
      return initialiser && !variable.hasLocalStorage() ? evaluate(initialiser)
                                                        : machine_.lost(PointerType);
    const bool isConstant = type.isConstant(context());
    const bool isExternal = variable.isExternallyVisible() && !variable.isStaticLocal();
    const bool isDefined = initialiser || variable.hasDefinition() != VarDecl::DeclarationOnly;
    const bool isDevice = isOnDevice(*definition) && !definition->hasAttr<HIPManagedAttr>();
    const bool changesUnseen = !isConstant && !pointsToLiterals(initialiser);
    const bool mayHaveChanged =
        changesUnseen &&
        (isExternal ? externalsAreUnknown_ : internalsAreUnknown_ || disturbed_.contains(unit_));
    // The real class may have a constructor.
    const RecordDecl *record = elementOf(type)->getAsRecordDecl();
    const bool isKnown = isDefined && !mayHaveChanged && (initialiser || !isDevice) &&
                         !unit_->hasUnknownValue(variable) &&
                         !(record && unit_->isStandIn(*record));
    const Space space = isDevice                  ? Space::Device
                        : isOnDevice(*definition) ? Space::Managed
                                                  : Space::Pageable;
    const Fill unknown = isDevice ? Fill::Data : machine_.run().isMain ? Fill::Lost : Fill::Input;
    const Term address =
        allocateTyped(space, variable.getName(), type, isKnown ? Fill::Zero : unknown);
    globals_[key] = address;
    if (isKnown && initialiser) initialise(address, type, initialiser);
    if (!isKnown && isDefined && unknown == Fill::Input && space == Space::Pageable)
      if (const Term value = valueGivenTo(*definition))
        machine_.poke(address, value, scalarType(type));
    machine_.objectOf(address)->isConstant = isConstant;
    if (changesUnseen) mutableGlobals_.emplace_back(address, isExternal ? nullptr : unit_);
    return address;
  });
  startUp(*unit_);
  return made;
}

void Evaluator::loseGlobals(bool alsoInternal, const Unit *callee) {
  externalsAreUnknown_ = true;
  internalsAreUnknown_ |= alsoInternal;
  if (callee && callee != unit_) disturbed_.insert(callee);
  for (const auto &[address, owner] : mutableGlobals_)
    if (!owner || alsoInternal || (owner == callee && owner != unit_)) {
      for (const Term held : machine_.reachableFrom(std::array{address})) {
        MemoryObject &object = *machine_.objectOf(held);
        object.isFilled = object.isStoredTo = true;
        object.storedIf = {};
      }
      machine_.setContents(address, {}, Fill::Lost);
    }
}

// A null `variable` stands for `this`.
Term Evaluator::captured(const ValueDecl *variable) {
  if (!frame_->function || !isLambdaCallOperator(frame_->function) || !frame_->self) return {};
  const CXXRecordDecl *closure = cast<CXXMethodDecl>(frame_->function)->getParent();
  auto field = closure->field_begin();
  for (const LambdaCapture &capture : closure->captures()) {
    if (field == closure->field_end()) break;
    const FieldDecl &slot = **field++;
    if (variable ? !capture.capturesVariable() || capture.getCapturedVar() != variable
                 : !capture.capturesThis())
      continue;
    const Term address = frame_->self + offsetOf(slot);
    const bool isIndirect =
        variable ? slot.getType()->isReferenceType() : slot.getType()->isPointerType();
    return isIndirect ? machine_.peek(address, PointerType) : address;
  }
  return {};
}

Term Evaluator::thisPointer() {
  if (frame_->aggregate) return frame_->aggregate;
  const bool isLambda = frame_->function && isLambdaCallOperator(frame_->function);
  const Term self = isLambda ? captured(nullptr) : frame_->self;
  return self ? self : machine_.lost(PointerType);
}

Term Evaluator::addressOf(const ValueDecl &declaration) {
  if (const Term local = frame_->variables.lookup(&declaration)) return local;
  if (const auto *function = dyn_cast<FunctionDecl>(&declaration))
    return initialiseStatic(linker_->keyOf(*function), [&] {
      const Term address =
          machine_.allocate(Space::Pageable, nameOf(*function), machine_.constant(1), Fill::Zero);
      machine_.objectOf(address)->isConstant = true;
      functions_[objectAt(address.value())] = function;
      return address;
    });
  if (const Term address = captured(&declaration)) return address;
  if (const auto *binding = dyn_cast<BindingDecl>(&declaration); binding && binding->getBinding())
    return evaluate(binding->getBinding());
  // Clang moves some of a directive's expressions into variables that no statement declares.
  if (const auto *moved = dyn_cast<OMPCapturedExprDecl>(&declaration); moved && moved->getInit()) {
    if (moved->getType()->isReferenceType() || !isScalar(moved->getType()))
      return evaluate(moved->getInit());
    return materialise(value(moved->getInit()), moved->getType());
  }
  if (const auto *variable = dyn_cast<VarDecl>(&declaration)) {
    if (isShared(*variable) && machine_.launch()) return sharedVariable(*variable);
    if (const Term own = libraryObject(*variable)) return own;
    // A lambda uses a constant of the function around it without capturing it.
    if (!variable->hasLocalStorage() || (!isa<ParmVarDecl>(variable) && variable->getInit() &&
                                         variable->getType().isConstant(context())))
      return global(*variable);
  }
  const Term address =
      machine_.allocate(machine_.localSpace(), declaration.getNameAsString(), {}, Fill::Lost);
  bind(declaration, address);
  return address;
}

Outcome Evaluator::libraryVariable(const Expr *base, StringRef field) {
  base = base->IgnoreParenImpCasts();
  if (const auto *opaque = dyn_cast<OpaqueValueExpr>(base); opaque && opaque->getSourceExpr())
    base = opaque->getSourceExpr()->IgnoreParenImpCasts();
  const auto *reference = dyn_cast<DeclRefExpr>(base);
  const auto *variable = reference ? dyn_cast<VarDecl>(reference->getDecl()) : nullptr;
  if (!variable || !variable->isFileVarDecl() || !isLibrary(*variable)) return std::nullopt;
  for (const auto &api : apis_)
    if (const Outcome known = api->variable(nameOf(*variable), field)) return known;
  return std::nullopt;
}

//   template <class Id> __device__ bool isFirst(const Id &id) { return id.x == 0; }
//   if (isFirst(threadIdx)) ...
Term Evaluator::libraryObject(const VarDecl &variable) {
  if (!machine_.launch() || !variable.isFileVarDecl() || !isLibrary(variable)) return {};
  Term address;
  const auto fill = [&](StringRef name, QualType type, std::int64_t offset) {
    for (const auto &api : apis_) {
      const Outcome known = api->variable(nameOf(variable), name);
      if (!known) continue;
      if (!address)
        address =
            allocateTyped(Space::Private, variable.getName(), variable.getType(), Fill::Undefined);
      machine_.poke(address + offset, *known, scalarType(type));
    }
  };
  if (const RecordDecl *record = variable.getType()->getAsRecordDecl())
    for (const FieldDecl *field : record->fields())
      fill(field->getName(), field->getType(), offsetOf(*field));
  else
    fill("", variable.getType(), 0);
  return address;
}

Term Evaluator::stringObject(const StringLiteral &literal) {
  return initialiseStatic(&literal, [&] {
    const std::int64_t size = sizeOf(literal.getType());
    const Term address =
        machine_.allocate(Space::Pageable, "string", machine_.constant(size), Fill::Zero);
    initialiseText(address, size, literal);
    machine_.objectOf(address)->isConstant = true;
    return address;
  });
}

const StringLiteral *Evaluator::literalAt(Term address) {
  return literals_.lookup(machine_.objectIdOf(address));
}

const FunctionDecl *Evaluator::functionAt(Term address) {
  return functions_.lookup(machine_.objectIdOf(address));
}

} // namespace hetcheck
