// What is assumed of a call on the host that is neither modelled nor followed.
#include "Exposed.h"
#include "Reach.h"
#include "hetcheck/Eval/Evaluator.h"

namespace hetcheck {
using namespace clang;
namespace {

/// An array is passed as a constant in order to be read, unless it is given as another argument
/// too.
///   float *result = (float *)malloc(bytes);   saveImage(path, result, width, height);
std::vector<Term> arraysReadBy(Call &call, std::span<const Exposed> exposed, bool isOwnCode) {
  ApiContext &api = call.api;
  // The system's functions and those that take no size use a bare address to name the memory.
  const bool takesBytes = isOwnCode && llvm::any_of(call.arguments, [](const Argument &argument) {
                            return argument.type->isIntegerType();
                          });
  std::vector<Term> read;
  for (const Exposed &memory : exposed) {
    const bool isVector = isOwnCode && memory.element.isNull() && !memory.type.isNull() &&
                          api.className(memory.type) == "std::vector";
    const bool isPlain = !memory.element.isNull() && (memory.element->isArithmeticType() ||
                                                      (takesBytes && memory.element->isVoidType()));
    if (memory.isWritable || (!isVector && !isPlain)) continue;
    const Term array = isVector ? api.peek(memory.address, PointerType) : memory.address;
    const MemoryObject *object = api.objectOf(array);
    const auto isOutputToo = [&](const Exposed &other) {
      return other.isWritable && api.objectIdOf(other.address) == api.objectIdOf(memory.address);
    };
    if (object && !object->isConstant && llvm::none_of(exposed, isOutputToo) &&
        (object->space == Space::Pageable || (object->space == Space::Stack && object->watched) ||
         (!object->isFilled && !object->watched)))
      read.push_back(array);
  }
  return read;
}

bool isStandard(StringRef name) {
  return name.starts_with("std::") || name.starts_with("__gnu_cxx::");
}

/// Whether the type of a callable does not say which of the program's functions it runs.
///   std::ranges::for_each(lanes, std::mem_fn(&Lane::drain));
bool wrapsFunction(StringRef name) {
  return llvm::is_contained({"std::function", "std::_Bind", "std::_Bind_result", "std::_Bind_front",
                             "std::_Mem_fn", "std::_Not_fn", "std::packaged_task"},
                            name);
}

/// A library may call what it is given, and so change the program's flags and counts.
///   void onInterrupt(int) { stop = 1; }
///   signal(SIGINT, onInterrupt);
void loseNumbersChangedBy(Evaluator &evaluator, ApiContext &api, const FunctionDecl &callback) {
  for (const VarDecl *variable : Reach(evaluator, callback).changed)
    if (const QualType type = variable->getType();
        type->isArithmeticType() && !type.isConstQualified() && !variable->isStaticLocal() &&
        &variable->getASTContext() == &api.context())
      api.setContents(api.addressOf(*variable), {}, Fill::Lost);
}

/// Code with no source that is given a test or a remainder may be an assertion.
///   REQUIRE(n % 256 == 0);
///   REQUIRE_EQUAL(n % 256, 0);
void noteChecks(Call &call) {
  for (const Argument &argument : call.arguments) {
    const auto *written = dyn_cast_or_null<BinaryOperator>(
        argument.expression ? argument.expression->IgnoreUnlessSpelledInSource() : nullptr);
    if (!written || !argument.type->isIntegerType()) continue;
    const Term value = argument.isAddress
                           ? call.api.peek(argument.term, call.api.scalarType(argument.type))
                           : argument.term;
    if (written->isComparisonOp() || written->isLogicalOp()) call.api.noteCheck(truth(value));
    if (written->getOpcode() == BO_Rem) call.api.noteCheck(negation(value));
  }
}

} // namespace

// The standard library's iterators and containers lead to elements, and its containers keep the
// pointers and destroy the objects that they are given.
//   std::ranges::fill(sizes, 256);
//   jobs.erase(jobs.begin());
void Evaluator::loseThroughStandardClasses(Call &call) {
  const auto *method = dyn_cast<CXXMethodDecl>(call.callee);
  const bool changesSelf = call.self && method && !method->isConst();
  std::vector<Term> given;
  std::vector<Term> leads;
  if (changesSelf && call.name != "(constructor)") leads.push_back(call.self);
  for (const auto [index, argument] : llvm::enumerate(call.arguments)) {
    const bool isStored = argument.isAddress && argument.type->isPointerType();
    given.push_back(isStored ? machine_.peek(argument.term, PointerType) : argument.term);
    const QualType declared = index < call.callee->getNumParams()
                                  ? call.callee->getParamDecl(index)->getType()
                                  : argument.type;
    if (isStandard(className(argument.type)) &&
        !declared.getNonReferenceType().isConstQualified() &&
        className(argument.type) != "std::initializer_list")
      leads.push_back(argument.term);
  }
  std::vector<Term> kept =
      changesSelf || call.result ? machine_.reachableFrom(given) : std::vector<Term>();
  // What is passed by reference is copied.
  for (const Argument &argument : call.arguments)
    if (argument.isAddress && !argument.type->isArrayType())
      std::erase(kept, machine_.constant(baseOf(machine_.objectIdOf(argument.term))));
  machine_.expose(kept);
  if (changesSelf && call.name != "(constructor)") skipDestructors(call.selfType);
  for (const Term holder : leads) {
    const ContentsRef *found = control_.state().store.find(machine_.objectIdOf(holder));
    if (!found || !holder.isConstant()) continue;
    const auto offset =
        static_cast<std::int64_t>(holder.value() - baseOf(objectAt(holder.value())));
    const std::span<const Cell> first = (*found)->overlapping(offset, PointerType.bytes);
    if (first.empty() || !first[0].value || !first[0].type.isPointer()) continue;
    const Term elements = first[0].value;
    const MemoryObject *object = machine_.objectOf(elements);
    if (!object || object->isConstant) continue;
    machine_.expose(machine_.reachableFrom(std::array{elements}));
    machine_.setContents(elements, {}, Fill::Lost);
  }
}

Term Evaluator::opaqueOnHost(Call &call) {
  const bool isOwnCode =
      !call.callee || !isLibrary(*call.callee) || unitOf(*call.callee).isStandIn(*call.callee);
  // What is left out of another source knows as little of this one as a function with no body.
  const bool hasBody =
      isOwnCode && (!call.callee || (call.callee->hasBody() && &unitOf(*call.callee) == unit_));
  if (isOwnCode) noteChecks(call);
  const std::vector<Exposed> exposed = exposedBy(call);
  // A library does not know the program's structs, but it may call the program's functors.
  std::vector<Term> roots;
  std::vector<Term> direct;
  bool hasStructure = false;
  for (const Exposed &memory : exposed) {
    direct.push_back(memory.address);
    const bool isFunctor = !memory.type.isNull() && !callOperators(memory.type).empty();
    if (isFunctor || (isOwnCode && memory.isWritable)) roots.push_back(memory.address);
    hasStructure |= isFunctor;
  }
  // Whether it is given something to call that starts or waits for heterogeneous work.
  bool callsBack = false;
  for (const Argument &argument : call.arguments) {
    for (const CXXMethodDecl *method : callOperators(argument.type))
      callsBack |= isRelevant(*method);
    callsBack |=
        wrapsFunction(className(argument.type)) || argument.type->isMemberFunctionPointerType();

    if (argument.type->isFunctionType() || argument.type->isFunctionPointerType())
      if (const FunctionDecl *function = functionAt(argument.term))
        callsBack |= isRelevantCall(*function, {});
    const QualType type =
        argument.type->isPointerType() ? argument.type->getPointeeType() : argument.type;
    hasStructure |= type->isRecordType() || type->isFunctionType();
  }
  const std::vector<Term> read = arraysReadBy(call, exposed, isOwnCode);
  const std::vector<Term> reachable = machine_.reachableFrom(direct);
  const std::vector<Term> changed = machine_.reachableFrom(roots);
  for (const Term address : reachable) machine_.objectOf(address)->isLoaded = true;
  if (isOwnCode && call.callee) noteEscape(*call.callee);
  std::vector<Term> given = reachable;
  for (const Argument &argument : call.arguments)
    if (argument.term && (argument.type->isFunctionType() || argument.type->isPointerType()))
      given.push_back(argument.term);
  for (const Term address : given)
    if (const FunctionDecl *function = functionAt(address))
      isOwnCode ? noteEscape(*function) : loseNumbersChangedBy(*this, call.api, *function);
  // Only code that knows of devices has a use for their memory.
  const bool knowsDevices = isOwnCode && llvm::any_of(reachable, [&](Term address) {
                              return machine_.objectOf(address)->space == Space::Device;
                            });
  // Of code that has nothing to do with devices, that read is all that matters.
  std::vector<Term> escaping = reachable;
  if (hasBody && call.callee && !isRelevant(*call.callee))
    for (const Term address : read)
      if (const Term start = machine_.constant(baseOf(machine_.objectIdOf(address)));
          !llvm::is_contained(changed, start))
        std::erase(escaping, start);
  const bool isRecorded = isOwnCode || callsBack || llvm::any_of(reachable, [&](Term address) {
                            const MemoryObject &object = *machine_.objectOf(address);
                            return object.watched || object.space == Space::Device;
                          });
  const Unfollowed code{escaping,
                        hasStructure || hasBody || knowsDevices ||
                            (isOwnCode && (call.self || exposed.empty())),
                        callsBack || (hasBody && (!call.callee || isRelevant(*call.callee)))};
  // It may wait before it reads, but it cannot change what it is given as a constant.
  if (isRecorded && !read.empty()) machine_.emit(Unfollowed{{}, code.mayWait, code.reachesAll});
  for (const Term address : read) machine_.touch(address, machine_.constant(1), AccessKind::Read);
  if (isRecorded) machine_.emit(code);
  if (!isOwnCode && isStandard(nameOf(*call.callee))) loseThroughStandardClasses(call);
  if (isOwnCode) machine_.expose(changed);
  for (const Term address : changed) {
    const ObjectId object = machine_.objectIdOf(address);
    const bool isRoot =
        llvm::any_of(direct, [&](Term root) { return machine_.objectIdOf(root) == object; });
    if (!isRoot && !control_.program().objects[object].isConstant)
      machine_.setContents(address, {}, Fill::Lost);
  }
  for (const Exposed &memory : exposed)
    if (const MemoryObject *object = machine_.objectOf(memory.address);
        memory.isWritable && !(object && object->isConstant))
      machine_.setContents(memory.address,
                           memory.type.isNull() ? Term() : machine_.constant(sizeOf(memory.type)),
                           Fill::Lost);
  if (isOwnCode && !isOfOtherProject(call))
    loseGlobals(hasBody, call.callee ? &unitOf(*call.callee) : nullptr);
  // The code after `setjmp` may run again, with what has changed by then.
  if (call.callee && call.callee->hasAttr<ReturnsTwiceAttr>() && frame_->function)
    loseNumbersChangedBy(*this, call.api, *frame_->function);
  if (isOwnCode && call.callee) mayThrow(*call.callee);
  return unknownResult(call, {});
}

} // namespace hetcheck
