// Thrust's pointers and references to device memory. Each holds an address in its first word.
#include "Cuda.h"
#include "Runtime.h"
#include "Spelling.h"
#include "Standard/Standard.h"

namespace hetcheck {
using namespace clang;
namespace {

/// The address in a raw pointer or a `device_ptr`. Null on the host if it was lost.
Term addressIn(Call &call, const Argument &pointer) {
  ApiContext &api = call.api;
  if (!pointer.type->isPointerType() && api.className(pointer.type) != "thrust::device_ptr")
    return {};
  const Term address = pointer.isAddress ? api.load(pointer.term, PointerType) : pointer.term;
  const MemoryObject *object = api.objectOf(address);
  return api.launch() || (object && !object->isLost) ? address : Term();
}

Outcome convert(Call &call) {
  const Term address = call.size() == 1 ? addressIn(call, call.arguments[0]) : Term();
  if (!address) return {};
  if (!call.result) return address;
  call.api.poke(call.result, address, PointerType);
  return Done;
}

Outcome pointerMember(Call &call) {
  if (call.name == "(constructor)") return convert(call);
  const bool reaches =
      call.name == "operator[]" || call.name == "operator*" || call.name == "operator->";
  // On the host that is a copy, which waits.
  if (reaches && !call.api.launch()) return {};
  if (call.name == "get") {
    const Term address = addressIn(call, {call.self, call.selfType, true});
    return address ? Outcome(address) : std::nullopt;
  }
  return iteratorMember(call);
}

/// The free operators take a base class, whose first argument is the pointer's own.
Outcome pointerOperator(Call &call) {
  Call onPointers = call;
  for (Argument &argument : onPointers.arguments) {
    if (call.api.className(argument.type) != "thrust::iterator_facade") continue;
    argument.type = ApiContext::typeArgument(argument.type, 0);
    if (call.api.className(argument.type) != "thrust::device_ptr") return {};
  }
  return call.self ? Outcome() : iteratorMember(onPointers);
}

Outcome referenceMember(Call &call) {
  ApiContext &api = call.api;
  const QualType element = ApiContext::typeArgument(call.selfType, 0);
  if (!call.self || element.isNull() || call.name == "(constructor)") return {};
  const Term address = api.peek(call.self, PointerType);
  const Term size = api.constant(api.sizeOf(element));
  if (call.name == "(conversion)")
    return call.result ? (api.copy(call.result, address, size), Done)
                       : api.load(address, api.scalarType(element));
  const bool isReference = call.className(0) == "thrust::device_reference";
  if (call.name == "operator=" || call.name == "(assign)") {
    api.copy(address, isReference ? api.peek(call.address(0), PointerType) : call.address(0), size);
    return call.self;
  }
  const std::optional<Operator> op = operatorOf(call);
  if (!op || *op >= Operator::Less || !ApiContext::isScalar(element) || isReference) return {};
  const ScalarType type = api.scalarType(element);
  const bool steps = call.name == "operator++" || call.name == "operator--";
  const Term before = api.load(address, type);
  const Term operand =
      steps ? api.arithmetic().convert(api.constant(1), IntType, type) : call.value(0);
  api.store(address, type, api.arithmetic().binary(*op, before, operand, type), AccessKind::Update);
  return call.callee->getReturnType()->isReferenceType() ? call.self : before;
}

/// Algorithms and containers may change what their pointers lead to.
Outcome otherCall(Call &call) {
  ApiContext &api = call.api;
  if (api.launch()) return {};
  for (const Argument &argument : call.arguments)
    for (const Term address :
         argument.isAddress ? api.reachableFrom(std::array{argument.term}) : std::vector<Term>())
      if (const Space space = api.objectOf(address)->space;
          space == Space::Device || space == Space::Managed)
        api.setContents(address, {}, Fill::Lost);
  return mayWait(call);
}

} // namespace

void addThrust(ApiContext &api) {
  api.on("thrust::*", otherCall);
  api.on("thrust::device_pointer_cast thrust::raw_pointer_cast", convert);
  api.on("thrust::device_ptr::*", pointerMember);
  api.on("thrust::iterator_facade::*", pointerOperator);
  api.on("thrust::device_reference::* thrust::device_reference::(assign)",
         inKernels(referenceMember));
}

} // namespace hetcheck
