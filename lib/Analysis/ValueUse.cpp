#include "hetcheck/Analysis/ValueUse.h"

#include <algorithm>

namespace hetcheck {
namespace {

constexpr Traits Computed = trait::Data | trait::Lost;

class Taint {
public:
  Taint(const Context &context, const Launch &launch, Replay &replay)
      : context_(context), launch_(launch), replay_(replay) {}

  bool escapes(const Access &load, Int item) {
    values_[item].push_back(load.value);
    auto op = launch_.warpOps.begin();
    for (const Access &access : launch_.accesses) {
      for (; op != launch_.warpOps.end() && op->order < access.order; ++op)
        if (op->order > load.order && op->sourceLane && op->result) shuffle(*op);
      for (Int each = 0; access.order > load.order && each < replay_.groupSize(); ++each)
        if (replay_.isExhausted() || escapesBy(access, each)) return true;
    }
    return false;
  }

private:
  bool isTraced(Term value) const {
    return std::ranges::any_of(launch_.accesses,
                               [&](const Access &access) {
                                 return !writes(access.kind) && access.value == value;
                               }) ||
           std::ranges::any_of(launch_.warpOps, [&](const WarpOp &op) {
             return op.sourceLane && op.result == value;
           });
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

  bool isTainted(Term term, Int item) const {
    const auto own = values_.find(item);
    const bool hasAny = own != values_.end();
    bool isFound = false;
    visit(term, [&](Term part) {
      isFound |= (hasAny && std::ranges::count(own->second, part) != 0) ||
                 (isUnknown(part, Computed) && isCombined(part, hasAny) && !isTraced(part));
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
    const bool stores =
        writes(access.kind) && (access.value ? isTainted(access.value, item)
                                             : isAtomic(access.kind) && values_.contains(item));
    if (context_.object(access.object).space != Space::Shared) return stores;
    const std::optional<Int> offset = replay_(access.offset);
    const std::optional<Int> size = replay_(access.size);
    if (!offset || !size || !access.counters.empty() || isAtomic(access.kind)) return true;
    std::set<Int> &bytes = bytes_[access.object];
    const auto first = bytes.lower_bound(*offset);
    const auto last = bytes.lower_bound(*offset + *size);
    if (!writes(access.kind)) {
      if (first != last && access.value) values_[item].push_back(access.value);
      return first != last && (!access.value || access.isWhole);
    }
    if (isMade == 1) bytes.erase(first, last);
    for (Int byte = 0; stores && byte < *size; ++byte) bytes.insert(*offset + byte);
    return false;
  }

  const Context &context_;
  const Launch &launch_;
  Replay &replay_;
  /// What comes from the load: by work-item, and by object.
  std::map<Int, std::vector<Term>> values_;
  std::map<ObjectId, std::set<Int>> bytes_;
};

} // namespace

bool mayBeUsed(const Context &context, const Launch &launch, Replay &replay, const Access &load,
               Int item) {
  if (!load.value || load.isWhole || !load.counters.empty()) return true;
  const bool escapes = Taint(context, launch, replay).escapes(load, item);
  replay.setItem(item);
  return escapes;
}

} // namespace hetcheck
