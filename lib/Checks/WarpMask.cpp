// warp-mask: a warp operation's mask and the lanes that run it disagree.
#include "Common/Wording.h"
#include "EachCheck.h"
#include "hetcheck/Analysis/Replay.h"

#include <fmt/format.h>

#include <bit>

namespace hetcheck {
namespace {

constexpr Int MaxIterations = 512;
using Lanes = std::uint64_t;
constexpr Lanes bit(unsigned lane) { return Lanes(1) << lane; }

struct Mismatch {
  unsigned lane;
  std::string message, advice;
};

/// One operation in one warp, lane by lane.
struct Snapshot {
  Lanes launched = 0, active = 0, exited = 0;
  std::array<Lanes, 64> masks{};
  std::array<Int, 64> sources{};
};

class WarpCheck {
public:
  WarpCheck(CheckContext &context, const Launch &launch)
      : context_(context), launch_(launch), replay_(context, launch) {}

  void run() {
    if (replay_.groupSize() == 0) return;
    std::set<const Site *> reported;
    for (const WarpOp &op : launch_.warpOps) {
      const bool isFull =
          op.mask.isConstant() &&
          std::countr_one(static_cast<Lanes>(op.mask.value())) >= int(launch_.warpSize);
      if (isFull && !op.guard.has(trait::Item) && replay_.groupSize() % launch_.warpSize == 0)
        continue;
      if (!reported.contains(op.site) && search(op)) reported.insert(op.site);
    }
  }

private:
  bool search(const WarpOp &op) {
    for (const std::array<Int, 3> &group : replay_.groups()) {
      replay_.setGroup(group);
      for (first_ = 0; first_ < replay_.groupSize(); first_ += launch_.warpSize) {
        for (const Term counter : op.counters) replay_.values().set(counter, 0);
        if (op.counters.empty() && examine(op).value_or(false)) return true;
        for (const Term counter : op.counters) {
          for (Int iteration = 0; iteration < MaxIterations && !replay_.isExhausted();
               ++iteration) {
            replay_.values().set(counter, iteration);
            const std::optional<bool> isFaulty = examine(op);
            if (!isFaulty) break;
            if (*isFaulty) return true;
          }
          replay_.values().set(counter, 0);
        }
      }
    }
    return false;
  }

  /// Gives the data that `term` reads in this lane values that differ from lane to lane, and each
  /// ballot the value that its votes make.
  void settle(Term term, unsigned lane) {
    if (!term.has(trait::Data | trait::Lost) || replay_(term)) return;
    for (const Term operand : term.operands())
      if (!operand.node().open) settle(operand, lane);
    if (term.op() != Op::Apply) return;
    std::vector<Int> arguments;
    std::uint64_t hash = term.declaration().id;
    for (const Term operand : term.operands()) {
      const std::optional<Int> value = replay_(operand);
      if (!value) return;
      arguments.push_back(*value);
      hash = (hash ^ static_cast<std::uint64_t>(*value)) * 0x9E3779B97F4A7C15U;
      hash ^= hash >> 29;
    }
    const auto ballot = std::ranges::find_if(
        launch_.warpOps, [&](const WarpOp &op) { return op.result == term && !op.sourceLane; });
    std::optional<Int> value;
    if (ballot != launch_.warpOps.end()) {
      const std::optional<Int> mask = ballot->mask == term ? -1 : valueIn(ballot->mask, lane);
      value = mask ? votesOf(*ballot, static_cast<Lanes>(*mask)) : std::nullopt;
      replay_.setItem(first_ + lane);
    } else if (!term.has(trait::Lost) && !isUnknown(term, trait::Derived)) {
      constexpr std::array<Int, 4> Samples{0, 1, 3, 1'000'003};
      value = term.range().high == 1  ? Int(hash >> 8 & 1)
              : term.has(trait::Real) ? Int(hash >> 2)
                                      : std::min(Samples[hash >> 8 & 3], term.range().high);
    }
    if (value) replay_.values().set(term.declaration(), std::move(arguments), *value);
  }

  std::optional<Int> valueIn(Term term, unsigned lane) {
    settle(term, lane);
    return replay_(term);
  }

  unsigned laneCount() const {
    return static_cast<unsigned>(std::min<Int>(launch_.warpSize, replay_.groupSize() - first_));
  }

  std::optional<Int> votesOf(const WarpOp &ballot, Lanes mask) {
    Lanes votes = 0;
    for (unsigned lane = 0; lane < laneCount(); ++lane) {
      replay_.setItem(first_ + lane);
      const std::optional<Int> vote = valueIn(both(ballot.guard, ballot.operand), lane);
      if (!vote) return std::nullopt;
      votes |= *vote != 0 ? bit(lane) : 0;
    }
    return votes & mask;
  }

  std::optional<Snapshot> snapshotOf(const WarpOp &op) {
    Snapshot warp;
    for (unsigned lane = 0; lane < laneCount(); ++lane) {
      replay_.setItem(first_ + lane);
      warp.launched |= bit(lane);
      const std::optional<Int> isActive = valueIn(op.guard, lane);
      if (!isActive || replay_(launch_.facts) == 0) return std::nullopt;
      if (*isActive == 0) {
        if (valueIn(op.exited, lane) != 0) warp.exited |= bit(lane);
        continue;
      }
      const std::optional<Int> mask = valueIn(op.mask, lane);
      if (!mask) return std::nullopt;
      warp.active |= bit(lane);
      warp.masks[lane] = static_cast<Lanes>(*mask);
      warp.sources[lane] = op.sourceLane ? valueIn(op.sourceLane, lane).value_or(lane) : lane;
    }
    return warp.active != 0 ? std::optional(warp) : std::nullopt;
  }

  /// Lanes may meet in the same operation written twice, once in each arm of a branch.
  bool meetsElsewhere(const WarpOp &op, unsigned lane, unsigned absent) {
    return std::ranges::any_of(launch_.warpOps, [&](const WarpOp &other) {
      if (other.name != op.name || other.site == op.site) return false;
      replay_.setItem(first_ + lane);
      if (valueIn(other.guard, lane) != 0) return false;
      replay_.setItem(first_ + absent);
      return valueIn(other.guard, absent) != 0;
    });
  }

  /// Whether what `lane` receives reaches a result. In a tree of shifts by halves, only the lanes
  /// below the distance count.
  bool isUsed(const WarpOp &op, unsigned lane, Int source) {
    replay_.setItem(first_ + lane);
    if (!op.result || replay_.drops(op.result)) return false;
    return !op.shiftsDown || lane < source - lane;
  }

  std::optional<Mismatch> faultIn(const WarpOp &op, const Snapshot &warp, unsigned lane) {
    const Lanes mask = warp.masks[lane];
    const std::string call = fmt::format("calls {} with mask {:#x}", op.name, mask);
    if (!(mask & bit(lane)))
      return Mismatch{lane, fmt::format("{}, which leaves out its own lane {}", call, lane),
                      "give each lane a mask that contains it"};
    for (Lanes absent = mask & warp.launched & ~warp.active & ~warp.exited; absent != 0;
         absent &= absent - 1)
      if (const auto other = static_cast<unsigned>(std::countr_zero(absent));
          !meetsElsewhere(op, lane, other))
        return Mismatch{lane,
                        fmt::format("{}, but lane {} of its warp does not get there", call, other),
                        "take the mask from a __ballot_sync() before the branch, or let the whole "
                        "warp make the call"};
    const Int source = warp.sources[lane];
    if (source < 0 || source >= launch_.warpSize || (warp.active & bit(source)) ||
        !isUsed(op, lane, source))
      return std::nullopt;
    // A tree over a ballot's lanes reads past them by design, and drops or ignores what it gets.
    if (!(mask & bit(source)) && op.shiftsDown) return std::nullopt;
    const char *why = !(warp.launched & bit(source)) ? "was never launched"
                      : warp.exited & bit(source)    ? "has returned"
                                                     : "does not take part";
    return Mismatch{
        lane,
        fmt::format("{} and takes a value from lane {}, which {}", call, toString(source), why),
        "keep whole warps running, with neutral values in the spare lanes"};
  }

  /// Nothing if no lane is known to run the operation.
  std::optional<bool> examine(const WarpOp &op) {
    const std::optional<Snapshot> warp = snapshotOf(op);
    if (!warp) return std::nullopt;
    for (Lanes lanes = warp->active; lanes != 0; lanes &= lanes - 1) {
      const std::optional<Mismatch> fault = faultIn(op, *warp, std::countr_zero(lanes));
      if (!fault) continue;
      replay_.setItem(first_ + fault->lane);
      Finding finding = findingOf("warp-mask", op.site->place,
                                  describeItem(launch_, replay_.values(), launch_.localId,
                                               launch_.groupId, op.guard.has(trait::Group)) +
                                      " " + fault->message);
      addCallChain(finding, op.site);
      addLaunchNote(finding, context_.program(), launch_, replay_.values());
      finding.notes.push_back({op.site->place, fault->advice});
      context_.ledger().report(&launch_, std::move(finding), doubtFor(*warp, fault->lane));
      return true;
    }
    return false;
  }

  Doubt doubtFor(const Snapshot &warp, unsigned lane) const {
    if (replay_.guessesBlock() && (warp.masks[lane] & bit(lane)) && !replay_.expectsPartialWarp())
      return Doubt::BlockSize;
    // Where warps may be 32 or 64 wide, code that is right for 32 is given the benefit.
    constexpr Lanes Half = 0xFFFFFFFFU;
    const Lanes own = lane < 32 ? Half : ~Half;
    const bool fitsNarrow = (warp.active & own) == own && (warp.masks[lane] & Half) == Half;
    return launch_.warpSize == 64 && fitsNarrow ? Doubt::WideWarps : Doubt::None;
  }

  CheckContext &context_;
  const Launch &launch_;
  Replay replay_;
  /// The linear id of the current warp's first lane.
  Int first_ = 0;
};

} // namespace

void checkWarpMask(CheckContext &context, const Launch &launch) {
  if (!launch.warpOps.empty() && launch.warpSize != 0) WarpCheck(context, launch).run();
}

} // namespace hetcheck
