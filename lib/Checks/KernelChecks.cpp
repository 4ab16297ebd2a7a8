#include "KernelChecks.h"

#include "Evidence.h"

namespace hetcheck {
namespace {

/// Equal for launches that differ only in which allocations they are given.
std::vector<std::uint32_t> signatureOf(const Launch &launch) {
  std::vector<std::uint32_t> signature{static_cast<std::uint32_t>(launch.kernel),
                                       static_cast<std::uint32_t>(launch.gaps.size())};
  Term parameters = launch.facts;
  const auto add = [&](Term term) {
    signature.push_back(term ? term.id() + 1 : 0);
    if (term && term.has(trait::Parameter | trait::Counter) && !launch.hostGuard.is(1) &&
        term.size() < 64)
      parameters = bitXor(parameters, term);
  };
  add(launch.facts);
  for (const Axes &sizes : {launch.blockSize, launch.gridSize})
    for (const Term size : sizes) add(size);
  std::map<ObjectId, std::uint32_t> numbers;
  for (const Access &access : launch.accesses) {
    signature.push_back(numbers.try_emplace(access.object, numbers.size()).first->second);
    for (const Term term : {access.guard, access.offset, access.size}) add(term);
    // Work-items may all store the same value only if that does not vary between them.
    if (access.kind == AccessKind::Write)
      signature.push_back(access.value && !access.value.has(trait::Varying));
    for (const Term clock : access.clocks) signature.push_back(clock.id());
  }
  for (const Barrier &barrier : launch.barriers) add(barrier.guard);
  for (const WarpOp &op : launch.warpOps)
    for (const Term term : {op.guard, op.mask}) add(term);
  signature.push_back(relatedPart(launch.hostGuard, parameters).id());
  return signature;
}

} // namespace

void checkKernels(Context &context) {
  std::set<std::vector<std::uint32_t>> seen;
  std::vector<Effort> onWrites(context.program().kernels.size());
  std::vector<Effort> onReads = onWrites;
  for (const Launch &launch : context.program().launches) {
    if (!launch.gaps.empty()) context.doubt(launch, launch.gaps.front().reason);
    // A launch that never happens must not stand for a later one that does.
    if (!launch.hostGuard.is(1) && context.solver().refutes(launch.hostGuard)) continue;
    if (!seen.insert(signatureOf(launch)).second) continue;
    const bool diverges = checkDivergentBarrier(context, launch);
    if (context.isEnabled("warp-mask")) checkWarpMask(context, launch);
    if (context.isExplained(launch) || (diverges && context.isEnabled("divergent-barrier")))
      continue;
    const std::set<Place> reported =
        checkOverlappingWrite(context, launch, onWrites[launch.kernel]);
    checkReadWriteRace(context, launch, onReads[launch.kernel],
                       context.isEnabled("overlapping-write") ? reported : std::set<Place>());
    if (context.isEnabled("uninitialized-read")) checkUninitializedRead(context, launch);
  }
}

} // namespace hetcheck
