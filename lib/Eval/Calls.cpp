// Calls: finding the callee, passing arguments and running bodies.
#include "hetcheck/Eval/Evaluator.h"

#include <clang/AST/DeclTemplate.h>
#include <llvm/Support/SaveAndRestore.h>

namespace hetcheck {
using namespace clang;
namespace {

constexpr unsigned MaxRecursion = 3;
constexpr unsigned MaxConcreteRecursion = 200;

/// What a function takes from its `...` is not followed, and it may store there.
///   void scanOrExit(const char *format, ...);
///   scanOrExit("%d", &rows);
void loseNumbersBehind(ApiContext &api, std::span<const Argument> arguments) {
  for (const Argument &argument : arguments) {
    const QualType type = argument.type->getPointeeType();
    const auto *address = dyn_cast_or_null<UnaryOperator>(
        argument.expression ? argument.expression->IgnoreParenCasts() : nullptr);
    if (address && address->getOpcode() == UO_AddrOf && !api.launch() && !type.isNull() &&
        type->isArithmeticType() && !type.isConstQualified())
      api.setContents(argument.term, api.constant(api.scalarType(type).bytes), Fill::Lost);
  }
}

} // namespace

void Evaluator::addArguments(Call &call, ArrayRef<const Expr *> expressions) {
  for (const Expr *expression : expressions) {
    const QualType type = expression->getType().isNull() ? context().IntTy : expression->getType();
    const Term term = evaluate(expression);
    call.arguments.push_back(
        {term, type.getUnqualifiedType(), expression->isGLValue() || !isScalar(type), expression});
  }
}

// Returns `this`, and sets the call's object to the most derived library class on the way to it.
Term Evaluator::evaluateObject(Call &call, const Expr *object) {
  const auto classOf = [](const Expr *expression) {
    const QualType type = expression->getType();
    return (type->isPointerType() ? type->getPointeeType() : type).getUnqualifiedType();
  };
  const auto offer = [&](Term address, QualType type) {
    const CXXRecordDecl *record = call.self ? call.selfType->getAsCXXRecordDecl() : nullptr;
    if (record && isLibrary(*record)) return;
    call.self = address;
    call.selfType = type;
  };
  const auto *cast = dyn_cast<ImplicitCastExpr>(object->IgnoreParens());
  if (cast && cast->getCastKind() == CK_NoOp) return evaluateObject(call, cast->getSubExpr());
  if (!cast || cast->path_empty()) {
    const Term address = evaluate(object);
    offer(address, classOf(object));
    return address;
  }
  Term address = evaluateObject(call, cast->getSubExpr());
  QualType type = classOf(cast->getSubExpr());
  for (const CXXBaseSpecifier *base : cast->path()) {
    if (const CXXRecordDecl *record = type->getAsCXXRecordDecl())
      address = baseAddress(address, *record, *base);
    type = base->getType();
    offer(address, type);
  }
  return address;
}

Term Evaluator::evaluateCall(const CallExpr &expression, Term result) {
  if (isa<CUDAKernelCallExpr>(expression)) {
    budgetEnd_ = 0;
    for (const auto &api : apis_)
      if (api->execute(expression)) return machine_.constant(0);
  }
  const Expr *target = expression.getCallee()->IgnoreParens();
  if (isa<CXXPseudoDestructorExpr>(target)) return machine_.constant(0);
  Call call{machine_, expression.getDirectCallee(), &expression};
  call.result = result;
  call.resultType = expression.getType().getUnqualifiedType();
  ArrayRef<const Expr *> arguments(expression.getArgs(), expression.getNumArgs());
  const auto *method = dyn_cast_or_null<CXXMethodDecl>(call.callee);
  const auto *member = dyn_cast<MemberExpr>(target->IgnoreParenImpCasts());
  Term thisAddress;
  if (method && isa<CXXOperatorCallExpr>(expression) && !method->isExplicitObjectMemberFunction()) {
    const Expr *object = arguments.consume_front();
    // The right side of an assignment goes first.
    if (cast<CXXOperatorCallExpr>(expression).isAssignmentOp())
      addArguments(call, std::exchange(arguments, {}));
    thisAddress = evaluateObject(call, object);
  } else if (method && member) {
    thisAddress = evaluateObject(call, member->getBase());
  } else if (!call.callee && isa<CXXMemberCallExpr>(expression)) {
    const auto *selection = dyn_cast<BinaryOperator>(target);
    if (!selection || !selection->isPtrMemOp()) return giveUp(expression);
    thisAddress = evaluateObject(call, selection->getLHS());
    target = selection->getRHS();
  }
  if (method && method->isVirtual() && thisAddress && !(member && member->hasQualifier()))
    call.callee = overrider(*method, thisAddress);
  const Term pointer = call.callee ? Term() : evaluate(target);
  const unsigned builtin = expression.getBuiltinCallee();
  if (builtin != 0 && (expression.isUnevaluatedBuiltinCall(context()) ||
                       call.callee->getName() == "__builtin_is_constant_evaluated"))
    return machine_.constant(0);
  addArguments(call, arguments);
  // An implicit conversion names its member nowhere.
  location_ = member && member->getMemberLoc().isValid() ? member->getMemberLoc()
                                                         : expression.getBeginLoc();
  const Term value =
      call.callee ? perform(call, thisAddress) : callThroughPointer(call, pointer, thisAddress);
  if (value) return value;
  if (result || call.resultType->isVoidType()) return machine_.constant(0);
  return expression.isGLValue() ? machine_.allocate(machine_.localSpace(), "value", {}, Fill::Lost)
                                : machine_.lost(scalarType(call.resultType));
}

Term Evaluator::callThroughPointer(Call &call, Term pointer, Term thisAddress) {
  Term result;
  for (const Target &target : targetsOf(assuming(pointer, machine_.guard()))) {
    Call chosen = call;
    chosen.callee = functions_.lookup(target.object);
    Term self = thisAddress;
    if (const auto *method = dyn_cast_or_null<CXXMethodDecl>(chosen.callee);
        self && method && method->isVirtual())
      chosen.callee = overrider(*method, self);
    machine_.branch(target.condition, [&] {
      const Term value = chosen.callee ? perform(chosen, self) : opaque(chosen);
      if (value) result = result ? ite(target.condition, value, result) : value;
    });
  }
  return result;
}

Term Evaluator::perform(Call &call, Term thisAddress) {
  if (!machine_.isLive()) return {};
  // A function that has a model by its name needs no body.
  if (!call.callee->hasBody() && !models_.contains(nameOf(*call.callee)) &&
      !wrapperFor(*call.callee))
    if (const FunctionDecl *definition = definitionOf(*call.callee)) call.callee = definition;
  const FunctionDecl &callee = *call.callee;
  const Unit &home = unitOf(callee);
  call.name = memberName(callee);
  if (const auto *member = dyn_cast_or_null<CXXMemberCallExpr>(call.expression);
      member && thisAddress && isLibrary(callee))
    nameHeld(thisAddress, *member->getImplicitObjectArgument());
  else if (const auto *operation = dyn_cast_or_null<CXXOperatorCallExpr>(call.expression);
           operation && thisAddress && isLibrary(callee))
    nameHeld(thisAddress, *operation->getArg(0));
  const bool copies =
      (call.name == "(copy)" || call.name == "(assign)") && thisAddress && call.size() > 0;
  const auto copyBytes = [&] {
    const CXXRecordDecl *record = cast<CXXMethodDecl>(callee).getParent();
    if (!record->isEmpty())
      machine_.copy(thisAddress, call.arguments[0].term,
                    machine_.constant(sizeOf(typeOf(*record))));
    return thisAddress;
  };
  // An object of a class that nothing declares may release what it held, as its destructor may.
  //   Ticket ticket(stream);
  //   ticket = Ticket();
  if (copies && call.name == "(assign)" && !machine_.launch() &&
      home.isStandIn(*cast<CXXMethodDecl>(callee).getParent()))
    machine_.emit(Unfollowed{});
  if (callee.isTrivial()) return copies ? copyBytes() : Term();
  if (home.isStandIn(callee) && !wrapperFor(callee))
    return copies ? copyBytes() : callStandIn(call);
  if (const Outcome outcome = dispatch(call)) return noteOutputs(call), *outcome;
  if (callee.isNoReturn()) {
    machine_.halt();
    return {};
  }
  if (const auto *method = dyn_cast<CXXMethodDecl>(&callee);
      method && method->isLambdaStaticInvoker()) {
    const QualType closure = typeOf(*method->getParent());
    return invoke({temporary(closure), closure, true}, call.arguments, call.result)
        .value_or(Term());
  }
  if (isFollowed(callee) && !callee.isInvalidDecl() && !isBetterLeftOut(*callee.getDefinition()))
    return enterWithinBudget(call, *callee.getDefinition(), thisAddress);
  if (isLibrary(callee)) {
    if (copies) return copyBytes();
    if (call.name == "(destructor)") return skipDestructors(call.selfType), Term();
    if (call.expression && (callee.isConstexpr() || callee.getBuiltinID() != 0))
      if (const std::optional<Term> known = folded(*call.expression)) return *known;
  }
  return opaque(call);
}

// A model need not fill a handle or a status that it has no use for, but the library does.
//   MPI_Request request;   MPI_Isend(..., &request);   previous = request;
void Evaluator::noteOutputs(const Call &call) {
  constexpr Int LargestHandle = 32;
  if (machine_.launch() || !call.callee) return;
  for (const auto [argument, parameter] : llvm::zip(call.arguments, call.callee->parameters())) {
    const QualType type = parameter->getType();
    if (argument.isAddress || !argument.term || !type->isPointerType() ||
        type->isVoidPointerType() || type->getPointeeType().isConstQualified())
      continue;
    if (MemoryObject *object = machine_.objectOf(argument.term);
        object && object->space == Space::Stack && object->size &&
        object->size.range().high <= LargestHandle)
      object->isStoredTo = true;
  }
}

bool Evaluator::mayRecurse(const FunctionDecl &function) const {
  unsigned active = 0;
  // In a concrete run, a recursion that rests on no unknown condition has an end.
  unsigned undecided = 0;
  for (const Frame *frame = frame_; frame; frame = frame->parent) {
    if (frame->function != &function) continue;
    ++active;
    undecided += !pinned_ || frame->guard != machine_.guard();
  }
  return undecided < MaxRecursion && active < MaxConcreteRecursion;
}

void Evaluator::bindParameter(const ParmVarDecl &parameter, const Argument *argument) {
  const QualType type = parameter.getType();
  const QualType plain = type.getNonReferenceType();
  const bool fits = argument && isScalar(plain) == isScalar(argument->type);
  Term address;
  if (fits && argument->isAddress && (type->isReferenceType() || !isScalar(type))) {
    address = argument->term;
  } else {
    address = allocateTyped(machine_.localSpace(), parameter.getName(), plain,
                            fits ? Fill::Undefined : Fill::Lost);
    cleanups_.push_back({address, {}, {}});
    if (fits) {
      const ScalarType from = scalarType(argument->type);
      const ScalarType to = scalarType(plain);
      const Term given = argument->isAddress ? machine_.peek(argument->term, from) : argument->term;
      machine_.poke(address, named(machine_.arithmetic().convert(given, from, to), address, to),
                    to);
    }
  }
  bind(parameter, address);
}

Term Evaluator::runFrame(Frame &frame, std::span<const Argument> arguments) {
  const FunctionDecl &function = *frame.function;
  if (!machine_.isTrial()) entered_.insert(&function);
  frame.unit = &unitOf(function);
  const bool crosses = frame.unit != unit_;
  std::vector<Argument> carried;
  if (crosses) {
    startUp(*frame.unit);
    arguments = carried = carryOver(function, arguments);
  }
  const llvm::SaveAndRestore unit(unit_, frame.unit);
  if (!machine_.isTrial() && isLinked(function) && !isLibrary(function))
    control_.program().called.insert(unit_->place(function.getLocation()));
  notePremises(function);
  frame.parent = frame_;
  frame.guard = machine_.guard();
  frame.callLocation = location_;
  frame.isLibrary = isLibrary(function);
  const QualType type = function.getReturnType();
  const bool returnsTerm = isScalar(type);
  if (returnsTerm || (!frame.result && !type->isVoidType())) frame.result = temporary(type);
  control_.call([&] {
    const llvm::SaveAndRestore inside(frame_, &frame);
    const llvm::SaveAndRestore location(location_, crosses ? function.getLocation() : location_);
    scoped([&] {
      for (unsigned index = 0; index < function.getNumParams(); ++index)
        bindParameter(*function.getParamDecl(index),
                      index < arguments.size() ? &arguments[index] : nullptr);
      if (function.isVariadic() && arguments.size() > function.getNumParams())
        loseNumbersBehind(machine_, arguments.subspan(function.getNumParams()));
      if (const auto *constructor = dyn_cast<CXXConstructorDecl>(&function))
        initialiseMembers(*constructor, arguments);
      frame.cleanups = cleanups_.size();
      execute(function.getBody());
      for (auto &[label, target] : frame.labels) control_.land(target.arrivals);
      if (const auto *destructor = dyn_cast<CXXDestructorDecl>(&function))
        destroyMembers(*destructor->getParent(), frame.self);
    });
  });
  return returnsTerm && machine_.isLive() ? machine_.peek(frame.result, scalarType(type)) : Term();
}

Term Evaluator::enter(const FunctionDecl &function, Term self, std::span<const Argument> arguments,
                      Term result) {
  Frame frame;
  frame.function = definitionOf(function);
  frame.self = self;
  frame.result = result;
  return frame.function && machine_.isLive() ? runFrame(frame, arguments) : Term();
}

void Evaluator::enterKernel(const FunctionDecl &function, std::optional<Argument> functor,
                            std::span<const Argument> arguments) {
  scoped([&] {
    const auto own = [&](Argument argument) {
      if (!argument.isAddress) return argument;
      const Term address = temporary(argument.type);
      machine_.copyContents(address, argument.term, machine_.constant(sizeOf(argument.type)));
      return Argument{address, argument.type, true};
    };
    std::vector<Argument> copies;
    for (const Argument &argument : arguments) copies.push_back(own(argument));
    for (const auto [copy, parameter] : llvm::zip(copies, function.parameters()))
      if (copy.isAddress && parameter->getIdentifier())
        machine_.objectOf(copy.term)->name = parameter->getName();
    Frame frame;
    frame.function = function.getDefinition();
    frame.isKernel = true;
    if (machine_.launch() && !machine_.launch()->site)
      machine_.run().place = unit_->place(frame.function->getLocation());
    if (functor) frame.self = own(*functor).term;
    runFrame(frame, copies);
    nameArguments(*frame.function, functor, arguments);
  });
}

std::vector<const CXXMethodDecl *> Evaluator::callOperators(QualType functor) {
  std::vector<const CXXMethodDecl *> found;
  const CXXRecordDecl *record = functor.getNonReferenceType()->getAsCXXRecordDecl();
  if (!record || !record->hasDefinition()) return found;
  const auto add = [&](const FunctionDecl *function) {
    if (function && function->hasBody() && !function->isTemplated() && !function->isInvalidDecl())
      found.push_back(cast<CXXMethodDecl>(function->getDefinition()));
  };
  const DeclarationName name = record->getASTContext().DeclarationNames.getCXXOperatorName(OO_Call);
  for (const NamedDecl *member : record->getDefinition()->lookup(name)) {
    if (const auto *generic = dyn_cast<FunctionTemplateDecl>(member))
      for (const FunctionDecl *instance : generic->specializations()) add(instance);
    add(dyn_cast<CXXMethodDecl>(member));
  }
  for (const CXXBaseSpecifier &base : record->bases())
    if (found.empty()) found = callOperators(base.getType());
  return found;
}

std::optional<Term> Evaluator::invoke(const Argument &callable, std::span<const Argument> arguments,
                                      Term result) {
  const FunctionDecl *function = nullptr;
  Term self;
  if (callable.type->isRecordType()) {
    self = callable.term;
    for (const CXXMethodDecl *method : callOperators(callable.type))
      if (method->getNumParams() == arguments.size() && !function) function = method;
  } else {
    const bool isStored = callable.isAddress && isScalar(callable.type);
    const ScalarType type = isStored ? scalarType(callable.type) : PointerType;
    function = functionAt(isStored ? machine_.peek(callable.term, type) : callable.term);
    if (const auto *method = dyn_cast_or_null<CXXMethodDecl>(function);
        method && method->isInstance()) {
      if (arguments.empty()) return std::nullopt;
      const Argument &object = arguments.front();
      QualType owner = object.type->isPointerType() ? object.type->getPointeeType() : object.type;
      if (!context().hasSameUnqualifiedType(owner, typeOf(*method->getParent())))
        return std::nullopt;
      self = object.isAddress && object.type->isPointerType()
                 ? machine_.peek(object.term, PointerType)
                 : object.term;
      arguments = arguments.subspan(1);
      if (method->isVirtual()) function = overrider(*method, self);
    }
  }
  if (function && !self && (isLibrary(*function) || !function->hasBody())) {
    Call call{machine_, function, nullptr, memberName(*function)};
    call.arguments.assign(arguments.begin(), arguments.end());
    call.result = result;
    call.resultType = function->getReturnType().getNonReferenceType().getUnqualifiedType();
    if (const Outcome outcome = dispatch(call)) return outcome;
  }
  if (const auto *method = dyn_cast_or_null<CXXMethodDecl>(function);
      method && method->isLambdaStaticInvoker()) {
    const QualType closure = typeOf(*method->getParent());
    return invoke({temporary(closure), closure, true}, arguments, result);
  }
  if (function) function = definitionOf(*function);
  if (!function || !mayRecurse(*function)) return std::nullopt;
  std::vector<Argument> passed(arguments.begin(), arguments.end());
  for (unsigned index = 0; index < passed.size() && index < function->getNumParams(); ++index) {
    if (!function->getParamDecl(index)->getType()->isRecordType()) continue;
    const Term own = temporary(passed[index].type);
    machine_.copyContents(own, std::exchange(passed[index].term, own),
                          machine_.constant(sizeOf(passed[index].type)));
  }
  return enter(*function, self, passed, result);
}

} // namespace hetcheck
