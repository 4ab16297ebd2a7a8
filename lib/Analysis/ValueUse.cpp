#include "hetcheck/Analysis/ValueUse.h"

#include <algorithm>
#include <ranges>

namespace hetcheck {
namespace {

constexpr Traits Computed = trait::Data | trait::Lost;
constexpr Int MaxTrips = 1024;

class Taint {
public:
  Taint(const Context &context, const Launch &launch, Replay &replay)
      : context_(context), launch_(launch), replay_(replay) {
    for (const Access &access : launch.accesses)
      if (!writes(access.kind) && access.value) traced_.insert(access.value.id());
    for (const WarpOp &op : launch.warpOps)
      if (op.sourceLane && op.result) traced_.insert(op.result.id());
  }

  bool escapesFrom(const Access &load, Int item) {
    values_[item].push_back(load.value);
    return std::any_of(std::ranges::upper_bound(launch_.accesses, load.order, {}, &Access::order),
                       launch_.accesses.end(),
                       [&](const Access &access) { return escapesBy(access); });
  }

  bool escapesFrom(ObjectId unset) {
    unset_ = unset;
    return escapesIn(launch_.accesses, 0) || (launch_.prints && !values_.empty());
  }

private:
  /// `accesses` share their first `depth` loops, whose counters have values.
  bool escapesIn(std::span<const Access> accesses, std::size_t depth) {
    const auto loopOf = [&](const Access &access) {
      return depth < access.counters.size() ? access.counters[depth] : Term();
    };
    while (!accesses.empty()) {
      const Term counter = loopOf(accesses.front());
      const auto length = std::size_t(
          counter ? std::ranges::find_if(
                        accesses, [&](const Access &each) { return loopOf(each) != counter; }) -
                        accesses.begin()
                  : 1);
      if (counter ? escapesInLoop(accesses.first(length), depth) : escapesBy(accesses.front()))
        return true;
      accesses = accesses.subspan(length);
    }
    return false;
  }

  bool escapesInLoop(std::span<const Access> body, std::size_t depth) {
    const Term counter = body.front().counters[depth];
    const auto loop = std::ranges::find(launch_.loops, counter, &Loop::counter);
    if (loop == launch_.loops.end()) return true;
    Int most = -1;
    for (Int item = 0; item < replay_.groupSize(); ++item) {
      replay_.setItem(item);
      if (replay_(loop->guard) != 0)
        most = std::max(most, replay_(loop->trips).value_or(Unbounded));
    }
    bool escapes = most > MaxTrips;
    for (Int iteration = 0; iteration <= most && !escapes; ++iteration) {
      replay_.values().set(counter, iteration);
      escapes = escapesIn(body, depth + 1);
    }
    replay_.values().unset(counter);
    return escapes;
  }

  /// All work-items take each step before any takes the next.
  bool escapesBy(const Access &access) {
    const std::uint32_t previous =
        &access == launch_.accesses.data() ? 0 : std::prev(&access)->order;
    for (const WarpOp &op : launch_.warpOps)
      if (op.order > previous && op.order < access.order && op.sourceLane && op.result) shuffle(op);
    for (Int item = 0; item < replay_.groupSize(); ++item)
      if (replay_.isExhausted() || escapesBy(access, item)) return true;
    return false;
  }

  /// What lanes have in common, as after a reduction, is taken to come from what each of them
  /// holds.
  bool isCombined(Term unknown, bool hasAny) const {
    const Term id = launch_.linearLocalId();
    const bool isOfOneLane = std::ranges::any_of(unknown.operands(), [&](Term operand) {
      return operand == id || (operand.op() == Op::Mod && operand.operand(0) == id);
    });
    return !isOfOneLane && (hasAny || isUnknown(unknown, trait::Derived));
  }

  bool isUntraced(Term part) const {
    return isUnknown(part, Computed) && !traced_.contains(part.id());
  }

  /// Whether a loop may keep what it loads in a variable, whose later values do not show that.
  ///   for (int k = 0; k < n; ++k)
  ///     sum += tile[k];
  bool mayBeCarried(const Access &load) {
    const auto [entry, isNew] = carried_.try_emplace(&load);
    if (!isNew) return entry->second;
    bool isStored = false;
    bool isMixed = false;
    for (const Access &store : launch_.accesses) {
      if (!writes(store.kind) || !store.value || !contains(store.value, load.value)) continue;
      isStored = true;
      visit(store.value, [&](Term part) {
        isMixed |= isUntraced(part);
        return !traced_.contains(part.id());
      });
    }
    return entry->second = !isStored || isMixed;
  }

  bool isTainted(Term term, Int item) const {
    const auto own = values_.find(item);
    const bool hasAny = own != values_.end();
    bool isFound = false;
    visit(term, [&](Term part) {
      isFound |= (hasAny && std::ranges::count(own->second, part) != 0) ||
                 (isUntraced(part) && (carriers_.contains(item) || isCombined(part, hasAny)));
      return !isFound && part.has(Computed);
    });
    return isFound;
  }

  void shuffle(const WarpOp &op) {
    std::vector<Int> receivers;
    for (Int item = 0; item < replay_.groupSize(); ++item) {
      replay_.setItem(item);
      const std::optional<Int> lane = replay_(op.sourceLane);
      if (!lane || isTainted(op.operand, item - item % launch_.warpSize + *lane))
        receivers.push_back(item);
    }
    for (const Int item : receivers) values_[item].push_back(op.result);
  }

  bool escapesBy(const Access &access, Int item) {
    replay_.setItem(item);
    const std::optional<Int> isMade = replay_(access.guard);
    if (isMade == 0) return false;
    if (isTainted(access.guard, item) || isTainted(access.offset, item)) return true;
    const bool mayHoldAny =
        carriers_.contains(item) || (isAtomic(access.kind) && values_.contains(item));
    const bool stores =
        writes(access.kind) && (access.value ? isTainted(access.value, item) : mayHoldAny);
    if (context_.object(access.object).space != Space::Shared) return stores;
    const std::optional<Int> offset = replay_(access.offset);
    const std::optional<Int> size = replay_(access.size);
    const auto isOpen = [&](Term counter) { return !replay_(counter); };
    if (!offset || !size || std::ranges::any_of(access.counters, isOpen) || isAtomic(access.kind))
      return true;
    const auto bytes = std::views::iota(std::int64_t(*offset), std::int64_t(*offset + *size));
    if (writes(access.kind)) {
      if (stores || isMade == 1)
        for (const std::int64_t byte : bytes) bytes_[{access.object, byte}] = stores;
      return false;
    }
    const bool loads = std::ranges::any_of(bytes, [&](std::int64_t byte) {
      const auto known = bytes_.find({access.object, byte});
      return known == bytes_.end() ? access.object == unset_ : known->second;
    });
    if (!access.value) return loads;
    if (const auto own = values_.find(item); own != values_.end() && !access.counters.empty())
      std::erase(own->second, access.value);
    if (loads) values_[item].push_back(access.value);
    if (loads && !access.counters.empty() && mayBeCarried(access)) carriers_.insert(item);
    return loads && access.isWhole;
  }

  const Context &context_;
  const Launch &launch_;
  Replay &replay_;
  /// The ids of the results of loads and shuffles.
  std::set<std::uint32_t> traced_;
  /// By work-item: the results of loads that are unset, or come from what is.
  std::map<Int, std::vector<Term>> values_;
  /// The work-items in whose variables such a result may have outlived its iteration.
  std::set<Int> carriers_;
  std::map<const Access *, bool> carried_;
  /// Whether each byte that was stored has such a result. The others are unset in `unset_` alone.
  std::map<std::pair<ObjectId, std::int64_t>, bool> bytes_;
  ObjectId unset_ = 0;
};

} // namespace

bool mayBeUsed(const Context &context, const Launch &launch, Replay &replay, const Access &load,
               Int item) {
  if (!load.value || load.isWhole || !load.counters.empty()) return true;
  const bool escapes = Taint(context, launch, replay).escapesFrom(load, item);
  replay.setItem(item);
  return escapes;
}

bool mayUseUnset(const Context &context, const Launch &launch, Replay &replay, ObjectId object) {
  return Taint(context, launch, replay).escapesFrom(object);
}

} // namespace hetcheck
