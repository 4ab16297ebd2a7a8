// CUB's block and warp primitives, as collectives on their temporary storage. The first word of
// a primitive holds the storage's address.
#include "Cuda.h"
#include "Lanes.h"
#include "Spelling.h"

namespace hetcheck {
using namespace clang;
namespace {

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

/// How the items of a tile are dealt to `threads` threads.
struct Arrangement {
  Term rank, threads, items;
  /// Each run of so many threads takes its items in turn: 1 gives each thread a block of its own.
  Term stripe;
};

/// By the name of a function or an algorithm, which says how memory is read or written.
Term stripeOf(ApiContext &api, StringRef name, Term threads) {
  if (name.contains_insensitive("warp")) return api.constant(api.launch()->warpSize);
  return name.ends_with_insensitive("striped") || name.ends_with("TRANSPOSE") ? threads
                                                                              : api.constant(1);
}

/// The call's arguments from `first` on are the memory, the items, and perhaps how many are valid.
void transferItems(Call &call, std::size_t first, const Arrangement &tile, bool loads) {
  ApiContext &api = call.api;
  if (call.size() < first + 2 || !call.arguments[first].type->isPointerType())
    return api.gap("a block load or store through an iterator", false);
  const std::int64_t size = api.sizeOf(call.arguments[first].type->getPointeeType());
  const Term memory = call.value(first);
  const Term valid = call.size() > first + 2 ? call.value(first + 2) : Term();
  const auto transfer = [&](Term start, Term most) {
    const Term count = valid ? minimum(most, valid - start) : most;
    api.branch(lt(api.constant(0), count), [&] {
      api.touch(memory + start * size, count * size, loads ? AccessKind::Read : AccessKind::Write);
    });
  };
  if (tile.stripe.is(1)) return transfer(tile.rank * tile.items, tile.items);
  const Term lane = tile.stripe == tile.threads ? tile.rank : floorMod(tile.rank, tile.stripe);
  api.forAll(tile.items, [&](Term item) {
    transfer((tile.rank - lane) * tile.items + item * tile.stripe + lane, api.constant(1));
  });
}

void transferTile(Call &call, bool loads) {
  ApiContext &api = call.api;
  const auto number = [&](unsigned index) {
    return api.constant(ApiContext::integerArgument(call.selfType, index).value_or(1));
  };
  const Term threads = number(1) * number(4) * number(5);
  transferItems(call, 0,
                {api.linearLocalId(), threads, number(2),
                 stripeOf(api, enumeratorArgument(call.selfType, 3), threads)},
                loads);
}

/// `LoadDirectStriped` and its like. The thread's rank comes first.
Outcome transferDirectly(Call &call) {
  ApiContext &api = call.api;
  const ConstantArrayType *items =
      call.size() > 2 ? api.context().getAsConstantArrayType(call.arguments[2].type) : nullptr;
  const TemplateArgumentList *given = call.callee->getTemplateSpecializationArgs();
  if (!items || !given) return {};
  const bool isCounted = given->get(0).getKind() == TemplateArgument::Integral;
  const Term threads = isCounted ? api.constant(given->get(0).getAsIntegral().getExtValue())
                                 : api.launch()->groupSize();
  const bool loads = call.name.starts_with("Load");
  transferItems(call, 1,
                {call.value(0), threads, api.constant(items->getZExtSize()),
                 stripeOf(api, call.name, threads)},
                loads);
  if (loads)
    api.setContents(call.address(2), api.constant(api.sizeOf(call.arguments[2].type)), Fill::Data);
  return Done;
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
  if (kind == "Load") transferTile(call, true);
  if (!isBlock)
    api.tick(ShuffleClock);
  else if (!transfers || enumeratorArgument(call.selfType, 3).contains("TRANSPOSE"))
    useStorage(call);
  if (kind == "Store") transferTile(call, false);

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

void addCub(ApiContext &api) {
  api.on("cub::*", inKernels(primitive));
  api.on("cub::LoadDirectBlocked cub::LoadDirectStriped cub::LoadDirectWarpStriped "
         "cub::StoreDirectBlocked cub::StoreDirectStriped cub::StoreDirectWarpStriped",
         inKernels(transferDirectly));
}

} // namespace hetcheck
