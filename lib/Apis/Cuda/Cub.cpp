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
  Evaluator &evaluator = call.evaluator;
  const Term storage = evaluator.peek(call.self, PointerType);
  std::vector<Access> &accesses = evaluator.launch()->accesses;
  const std::size_t before = accesses.size();
  const Term one = evaluator.constant(1);
  evaluator.touch(storage, one, AccessKind::Write, one);
  evaluator.barrier(call.name.str() + "()", 0);
  evaluator.touch(storage, one, AccessKind::Read);
  for (std::size_t index = before; index < accesses.size(); ++index)
    accesses[index].byLibrary = true;
}

void transferItems(Call &call, bool loads) {
  Evaluator &evaluator = call.evaluator;
  if (call.size() < 2 || !call.arguments[0].type->isPointerType())
    return evaluator.gap("a block load or store through an iterator", false);
  const Term items = evaluator.constant(Evaluator::integerArgument(call.selfType, 2).value_or(1));
  const std::int64_t size = evaluator.sizeOf(call.arguments[0].type->getPointeeType());
  const Term first = evaluator.linearLocalId() * items;
  const Term count = call.size() > 2 ? minimum(items, call.value(2) - first) : items;
  evaluator.branch(lt(evaluator.constant(0), count), [&] {
    evaluator.touch(call.value(0) + first * size, count * size,
                    loads ? AccessKind::Read : AccessKind::Write);
  });
}

Outcome primitive(Call &call) {
  Evaluator &evaluator = call.evaluator;
  StringRef kind = evaluator.className(call.selfType);
  const bool isBlock = kind.consume_front("cub::Block");
  if (!call.self || (!isBlock && !kind.consume_front("cub::Warp"))) return {};
  if (call.name == "(constructor)") {
    evaluator.poke(call.self, call.size() > 0 ? call.address(0) : evaluator.constant(0),
                   PointerType);
    return Done;
  }
  const bool transfers = kind == "Load" || kind == "Store";
  if (kind == "Histogram" || (transfers && !isBlock)) return {};
  if (kind == "Load") transferItems(call, true);
  if (!isBlock)
    evaluator.tick(ShuffleClock);
  else if (!transfers ||
           Evaluator::integerArgument(call.selfType, 3).value_or(0) >= FirstTransposing)
    useStorage(call);
  if (kind == "Store") transferItems(call, false);

  Term value = evaluator.constant(0);
  if (call.size() > 0)
    value = transfers ? evaluator.unknowns().symbol("item", {0, 1}, trait::Data)
                      : evaluator.digest(call.arguments[0]);
  for (unsigned index = 0; index < call.size() && index < call.callee->getNumParams(); ++index) {
    const QualType type = call.callee->getParamDecl(index)->getType();
    if (!type->isLValueReferenceType() || type->getPointeeType().isConstQualified() ||
        kind == "Store")
      continue;
    const Argument &output = call.arguments[index];
    const Term size = evaluator.constant(evaluator.sizeOf(output.type));
    // A scan's aggregate, after its input and output, is the same for all.
    const bool isAggregate = kind == "Scan" && index >= 2 && Evaluator::isScalar(output.type);
    const MemoryObject *object = evaluator.objectOf(output.term);
    if (!object || object->space != Space::Private)
      evaluator.touch(output.term, size, AccessKind::Write,
                      isAggregate ? evaluator.uniform(WordType, 0, value.traits()) : Term());
    else if (isAggregate && isBlock)
      evaluator.poke(output.term,
                     evaluator.uniform(evaluator.scalarType(output.type), 0, value.traits()),
                     evaluator.scalarType(output.type));
    else if (kind == "Scan" && Evaluator::isScalar(output.type))
      evaluator.poke(output.term, varyingValue(evaluator, evaluator.scalarType(output.type), value),
                     evaluator.scalarType(output.type));
    else
      evaluator.setContents(output.term, size, value.has(trait::Data) ? Fill::Data : Fill::Lost);
  }
  return varyingResult(call, value);
}

} // namespace

void addCub(Evaluator &evaluator) { evaluator.on("cub::*", inKernels(primitive)); }

} // namespace hetcheck
