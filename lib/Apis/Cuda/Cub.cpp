// CUB's block and warp primitives, as collectives on their temporary storage. The first word of
// a primitive holds the storage's address.
#include "Cuda.h"
#include "Lanes.h"

namespace hetcheck {
using namespace clang;
namespace {

/// The first of the load and store algorithms that exchange items through shared memory.
constexpr Int FirstTransposing = 3;

/// Every thread deposits its part, and after a barrier the parts are read. No barrier follows, so
/// the program needs one before the storage is used again.
void useStorage(Call &call) {
  ApiContext &api = call.api;
  const Term storage = api.peek(call.self, PointerType);
  const Term one = api.constant(1);
  api.asLibrary([&] {
    api.touch(storage, one, AccessKind::Write, one);
    api.gather(call.name.str() + "()");
    api.touch(storage, one, AccessKind::Read);
  });
}

void transferItems(Call &call, bool loads) {
  ApiContext &api = call.api;
  if (call.size() < 2 || !call.arguments[0].type->isPointerType())
    return api.gap("a block load or store through an iterator", false);
  const Term items = api.constant(ApiContext::integerArgument(call.selfType, 2).value_or(1));
  const std::int64_t size = api.sizeOf(call.arguments[0].type->getPointeeType());
  const Term first = api.linearLocalId() * items;
  const Term count = call.size() > 2 ? minimum(items, call.value(2) - first) : items;
  api.branch(lt(api.constant(0), count), [&] {
    api.touch(call.value(0) + first * size, count * size,
              loads ? AccessKind::Read : AccessKind::Write);
  });
}

Outcome primitive(Call &call) {
  ApiContext &api = call.api;
  StringRef kind = api.className(call.selfType);
  const bool isBlock = kind.consume_front("cub::Block");
  if (!call.self || (!isBlock && !kind.consume_front("cub::Warp"))) return {};
  if (call.name == "(constructor)") {
    api.poke(call.self, call.size() > 0 ? call.address(0) : api.constant(0), PointerType);
    return Done;
  }
  const bool transfers = kind == "Load" || kind == "Store";
  if (kind == "Histogram" || (transfers && !isBlock)) return {};
  if (kind == "Load") transferItems(call, true);
  if (!isBlock)
    api.tick(ShuffleClock);
  else if (!transfers ||
           ApiContext::integerArgument(call.selfType, 3).value_or(0) >= FirstTransposing)
    useStorage(call);
  if (kind == "Store") transferItems(call, false);

  Term value = api.constant(0);
  if (call.size() > 0)
    value = transfers ? api.unknowns().symbol("item", {0, 1}, trait::Data)
                      : api.digest(call.arguments[0]);
  for (unsigned index = 0; index < call.size() && index < call.callee->getNumParams(); ++index) {
    const QualType type = call.callee->getParamDecl(index)->getType();
    if (!type->isLValueReferenceType() || type->getPointeeType().isConstQualified() ||
        kind == "Store")
      continue;
    const Argument &output = call.arguments[index];
    const Term size = api.constant(api.sizeOf(output.type));
    // A scan's aggregate, after its input and output, is the same for all.
    const bool isAggregate = kind == "Scan" && index >= 2 && ApiContext::isScalar(output.type);
    const MemoryObject *object = api.objectOf(output.term);
    if (!object || object->space != Space::Private)
      api.touch(output.term, size, AccessKind::Write,
                isAggregate ? api.uniform(WordType, 0, value.traits()) : Term());
    else if (isAggregate && isBlock)
      api.poke(output.term, api.uniform(api.scalarType(output.type), 0, value.traits()),
               api.scalarType(output.type));
    else if (kind == "Scan" && ApiContext::isScalar(output.type))
      api.poke(output.term, varyingValue(api, api.scalarType(output.type), value),
               api.scalarType(output.type));
    else
      api.setContents(output.term, size, value.has(trait::Data) ? Fill::Data : Fill::Lost);
  }
  return varyingResult(call, value);
}

} // namespace

void addCub(ApiContext &api) { api.on("cub::*", inKernels(primitive)); }

} // namespace hetcheck
