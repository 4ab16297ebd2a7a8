#include "Lanes.h"

namespace hetcheck {
using namespace clang;
namespace {

/// A larger value is not worth restating for the lane that it comes from.
constexpr std::uint32_t MaxMovedSize = 200;

Term fillOrReturn(Call &call, llvm::function_ref<Term(ScalarType)> make) {
  Evaluator &evaluator = call.evaluator;
  if (call.resultType->isVoidType()) return {};
  if (!call.result) return make(evaluator.scalarType(call.resultType));
  evaluator.deriveContents(call.result, evaluator.sizeOf(call.resultType),
                           std::array{make(WordType)});
  return {};
}

} // namespace

Term laneOf(Evaluator &evaluator) {
  return floorMod(evaluator.linearLocalId(), evaluator.constant(evaluator.launch()->warpSize));
}

Term sourceLane(Shuffle kind, Term lane, Term operand, Term width) {
  const Term within = floorMod(lane, width);
  switch (kind) {
  case Shuffle::Index: return lane - within + floorMod(operand, width);
  case Shuffle::Up: return ite(le(operand, within), lane - operand, lane);
  case Shuffle::Down: return ite(lt(within + operand, width), lane + operand, lane);
  case Shuffle::Xor: break;
  }
  return bitXor(lane, operand);
}

Term shuffled(Evaluator &evaluator, Shuffle kind, Term value, ScalarType type, Term operand,
              unsigned width) {
  const Launch &launch = *evaluator.launch();
  if (!value.has(trait::Item | trait::Pending)) return value;
  Term self = evaluator.linearLocalId();
  const Term source =
      sourceLane(kind, self, operand, width == 0 ? launch.groupSize() : evaluator.constant(width));
  if (kind == Shuffle::Index && self.op() == Op::Symbol && !type.isReal() &&
      value.size() <= MaxMovedSize && !value.has(trait::Pending) &&
      !(operand.has(trait::Item) && value.has(trait::Data)))
    return substitute(value, {{self, source}});
  // The second stage of a block's reduction gives each warp the same values to combine.
  if (width != 0 && evaluator.repeatsInEachTile(value, width))
    self = floorMod(self, evaluator.constant(width));
  std::vector<Term> context = evaluator.varying();
  std::erase_if(context, [](Term symbol) { return symbol.has(trait::Item); });
  std::vector<Term> dependencies = context;
  const bool isBroadcast = kind == Shuffle::Index && width != 0;
  dependencies.push_back(isBroadcast ? floorDiv(self, evaluator.constant(width)) : self);
  dependencies.push_back(operand);
  Unknowns &unknowns = evaluator.unknowns();
  // Lanes that exchange values may end up agreeing, by an operation that is not known to commute.
  const bool isExchange =
      kind == Shuffle::Xor || (kind == Shuffle::Index && operand.has(trait::Item));
  const Term result = unknowns.dependingOn(
      "shuffled", type.range(),
      unknowns.blurredTraits(type, value.traits() | (isExchange ? trait::Lost : 0)), dependencies);
  if (kind == Shuffle::Xor && operand.isConstant())
    evaluator.arithmetic().noteExchange(result, value, static_cast<unsigned>(operand.value()), self,
                                        context);
  return result;
}

Term uniformResult(Call &call, Term value, unsigned width) {
  if (width != 0 && call.evaluator.repeatsInEachTile(value, width)) width = 0;
  return fillOrReturn(
      call, [&](ScalarType type) { return call.evaluator.uniform(type, width, value.traits()); });
}

Term varyingValue(Evaluator &evaluator, ScalarType type, Term value) {
  Unknowns &unknowns = evaluator.unknowns();
  return unknowns.dependingOn("collective", type.range(),
                              unknowns.blurredTraits(type, value.traits()), evaluator.varying());
}

Term varyingResult(Call &call, Term value) {
  return fillOrReturn(call,
                      [&](ScalarType type) { return varyingValue(call.evaluator, type, value); });
}

void sizeUnseenLaunch(Evaluator &evaluator, Launch &launch, const NamedDecl &kernel,
                      std::optional<Axes> block) {
  const AnalysisOptions &options = evaluator.options();
  LaunchSizes sizes = options.sizes;
  for (const std::string &name : {kernel.getNameAsString(), evaluator.nameOf(kernel).str()})
    if (const auto found = options.kernelSizes.find(name); found != options.kernelSizes.end()) {
      if (found->second.block) sizes.block = found->second.block;
      if (found->second.grid) sizes.grid = found->second.grid;
    }
  for (unsigned axis = 0; axis < 3; ++axis) {
    const std::string suffix = std::string(".") + "xyz"[axis];
    if (block)
      launch.blockSize[axis] = (*block)[axis];
    else
      launch.blockSize[axis] =
          sizes.block
              ? evaluator.constant((*sizes.block)[axis])
              : evaluator.freeSize("block" + suffix,
                                   launch.blockLimit != 0 ? launch.blockLimit : MaxGroupSize);
    launch.gridSize[axis] = sizes.grid ? evaluator.constant((*sizes.grid)[axis])
                                       : evaluator.freeSize("grid" + suffix, MaxGridSize);
  }
}

} // namespace hetcheck
