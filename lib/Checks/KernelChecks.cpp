#include "KernelChecks.h"

#include "Evidence.h"

#include <utility>

namespace hetcheck {
namespace {

/// How many launches from one place are searched for races once their kernel cannot be proved.
constexpr unsigned MaxFurtherLaunches = 8;

/// Equal for launches that differ only in which allocations they are given.
std::vector<std::uint32_t> signatureOf(const Launch &launch) {
  std::vector<std::uint32_t> signature{static_cast<std::uint32_t>(launch.kernel),
                                       static_cast<std::uint32_t>(launch.gaps.size())};
  signature.push_back(std::ranges::count_if(launch.premises, &Premise::isInvention));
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

class Review {
public:
  explicit Review(Context &context)
      : context_(context), onWrites_(context.program().kernels.size()), onReads_(onWrites_) {}

  void check(const Launch &launch) {
    if (!seen_.insert(signatureOf(launch)).second) return;
    const bool diverges = checkDivergentBarrier(context_, launch);
    if (context_.isEnabled("warp-mask")) checkWarpMask(context_, launch);
    if (context_.isExplained(launch) || (diverges && context_.isEnabled("divergent-barrier")))
      return;
    checkRaces(launch);
    if (context_.isEnabled("uninitialized-read")) checkUninitializedRead(context_, launch);
  }

private:
  void checkRaces(const Launch &launch) {
    if (launch.site && !context_.isProved(launch) &&
        ++furtherLaunches_[{launch.kernel, launch.site->place}] > MaxFurtherLaunches)
      return;
    const std::set<Place> reported =
        checkOverlappingWrite(context_, launch, onWrites_[launch.kernel]);
    checkReadWriteRace(context_, launch, onReads_[launch.kernel],
                       context_.isEnabled("overlapping-write") ? reported : std::set<Place>());
  }

  Context &context_;
  std::set<std::vector<std::uint32_t>> seen_;
  std::map<std::pair<std::size_t, Place>, unsigned> furtherLaunches_;
  /// By kernel.
  std::vector<Effort> onWrites_, onReads_;
};

} // namespace

void checkKernels(Context &context, const std::function<bool(const Kernel &)> &isWanted) {
  Review review(context);
  std::set<std::size_t> launched;
  for (const Launch &launch : context.program().launches) {
    if (!launch.gaps.empty()) context.doubt(launch, launch.gaps.front().reason);
    if (!isWanted(context.program().kernels[launch.kernel])) {
      context.doubt(launch, "its races were not searched");
      launched.insert(launch.kernel);
      continue;
    }
    // A launch that never happens must not stand for a later one that does.
    if (!launch.hostGuard.is(1) && context.solver().refutes(launch.hostGuard)) continue;
    launched.insert(launch.kernel);
    review.check(launch);
  }
  // A kernel is not proved by never running. Its first launch is checked as if the host got there.
  for (Launch &launch : context.program().launches)
    if (launched.insert(launch.kernel).second) {
      const Term hostGuard = std::exchange(launch.hostGuard, context.terms().constant(1));
      review.check(launch);
      launch.hostGuard = hostGuard;
    }
}

} // namespace hetcheck
