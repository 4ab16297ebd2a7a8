#include "Lanes.h"

namespace hetcheck {
using namespace clang;
namespace {

/// A larger value is not worth restating for the lane that it comes from.
constexpr std::uint32_t MaxMovedSize = 200;

Term fillOrReturn(Call &call, llvm::function_ref<Term(ScalarType)> make) {
  ApiContext &api = call.api;
  if (call.resultType->isVoidType()) return {};
  if (!call.result) return make(api.scalarType(call.resultType));
  api.deriveContents(call.result, api.sizeOf(call.resultType), std::array{make(WordType)});
  return {};
}

} // namespace

Term laneOf(ApiContext &api) {
  return floorMod(api.linearLocalId(), api.constant(api.launch()->warpSize));
}

Term sourceLane(Shuffle kind, Term lane, Term operand, Term width) {
  const Term within = floorMod(lane, width);
  switch (kind) {
  case Shuffle::Index: return lane - within + floorMod(operand, width);
  case Shuffle::Up: return ite(le(operand, within), lane - operand, lane);
  case Shuffle::Down: return ite(lt(within + operand, width), lane + operand, lane);
  case Shuffle::Xor: break;
  }
  // A lane may reach an earlier section, but not a later one.
  const Term partner = bitXor(lane, operand);
  return lt(operand, width).is(1) || !operand.isConstant()
             ? partner
             : ite(lt(partner, lane - within + width), partner, lane);
}

Term shuffled(ApiContext &api, Shuffle kind, Term value, ScalarType type, Term operand,
              unsigned width) {
  const Launch &launch = *api.launch();
  if (!value.has(trait::Item | trait::Pending)) return value;
  Term self = api.linearLocalId();
  const Term source =
      sourceLane(kind, self, operand, width == 0 ? launch.groupSize() : api.constant(width));
  if (kind == Shuffle::Index && self.op() == Op::Symbol && !type.isReal() &&
      value.size() <= MaxMovedSize && !value.has(trait::Pending) &&
      !(operand.has(trait::Item) && value.has(trait::Data)))
    return substitute(value, {{self, source}});
  // The second stage of a block's reduction gives each warp the same values to combine.
  if (width != 0 && api.repeatsInEachTile(value, width)) self = floorMod(self, api.constant(width));
  std::vector<Term> context = api.varying();
  std::erase_if(context, [](Term symbol) { return symbol.has(trait::Item); });
  std::vector<Term> dependencies = context;
  const bool isBroadcast = kind == Shuffle::Index && width != 0;
  dependencies.push_back(isBroadcast ? floorDiv(self, api.constant(width)) : self);
  dependencies.push_back(operand);
  Unknowns &unknowns = api.unknowns();
  // Lanes that exchange values may end up agreeing, by an operation that is not known to commute.
  const bool isExchange =
      kind == Shuffle::Xor || (kind == Shuffle::Index && operand.has(trait::Item));
  const Term result = unknowns.dependingOn(
      "shuffled", type.range(),
      unknowns.havocTraits(type, value.traits() | (isExchange ? trait::Lost : 0)) | trait::Derived,
      dependencies);
  if (kind == Shuffle::Xor && operand.isConstant() && (width == 0 || operand.value() < width))
    api.arithmetic().noteExchange(result, value, static_cast<unsigned>(operand.value()), self,
                                  context);
  return result;
}

Term uniformResult(Call &call, Term value, unsigned width) {
  if (width != 0 && call.api.repeatsInEachTile(value, width)) width = 0;
  return fillOrReturn(
      call, [&](ScalarType type) { return call.api.uniform(type, width, value.traits()); });
}

Term varyingValue(ApiContext &api, ScalarType type, Term value) {
  Unknowns &unknowns = api.unknowns();
  return unknowns.dependingOn("collective", type.range(),
                              unknowns.havocTraits(type, value.traits()) | trait::Derived,
                              api.varying());
}

Term varyingResult(Call &call, Term value) {
  return fillOrReturn(call, [&](ScalarType type) { return varyingValue(call.api, type, value); });
}

} // namespace hetcheck
