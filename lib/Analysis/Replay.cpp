#include "hetcheck/Analysis/Replay.h"

#include <algorithm>

namespace hetcheck {
namespace {

constexpr Int FreeGrid = 3;
/// For an input that a block is computed from.
constexpr Int RaggedRow = 200;
constexpr Int RaggedInput = 1003;
/// A caller that is not seen may keep sizes to whole warps.
constexpr Int WholeWarps = 1088;
constexpr Int WholeGroups = 4 * MaxGroupSize;
/// Nodes evaluated for one check of one launch; a few hundredths of a second.
constexpr std::uint64_t MaxWork = 2'000'000;

bool isDividedIn(Term size, Term count) {
  bool isFound = false;
  visit(count, [&](Term part) {
    isFound |= part.op() == Op::Div && contains(part.operand(0), size);
    return !isFound;
  });
  return isFound;
}

} // namespace

Replay::Replay(Context &context, const Launch &launch, Sample sample)
    : launch_(launch), workLimit_(MaxWork) {
  for (const auto &[input, value] : context.runOf(launch).defaults)
    if (input.op() == Op::Symbol) values_.set(input, value);
  const std::array<Int, 3> plausible = context.plausibleBlockOf(launch);
  Int size = 1;
  for (unsigned axis = 0; axis < 3; ++axis) {
    const Term side = launch.blockSize[axis];
    guessesBlock_ |= !values_(side);
    for (const Term input : symbolsOf(side)) {
      if (values_(input) || !input.has(trait::Size | trait::Input)) continue;
      blockInputs_.push_back(input);
      const Int usual = input.has(trait::Size) || axis > 0 ? plausible[axis] : RaggedRow;
      values_.set(input, sample.blockInput != 0 ? sample.blockInput : usual);
    }
    block_[axis] = values_(side).value_or(0);
    size *= std::clamp<Int>(block_[axis], 0, MaxGroupSize + 1);
  }
  const Int ragged = sample.blockInput != 0         ? WholeGroups + size / 2
                     : context.runOf(launch).isMain ? RaggedInput
                                                    : WholeWarps;
  std::array<Int, 3> last{};
  for (unsigned axis = 0; axis < 3; ++axis) {
    const Term count = launch.gridSize[axis];
    for (const Term symbol : symbolsOf(count)) {
      if (values_(symbol) || !symbol.has(trait::Size | trait::Input)) continue;
      const bool isSmall = symbol == count || (sample.hasFewGroups && !isDividedIn(symbol, count));
      values_.set(symbol,
                  std::clamp(isSmall ? FreeGrid : ragged, symbol.range().low, symbol.range().high));
    }
    if (values_(count).value_or(1) < 1) return;
    last[axis] = values_(count).value_or(1) - 1;
  }
  if (size > MaxGroupSize || values_(launch.hostGuard) == 0) return;
  groupSize_ = size;
  groups_.push_back({});
  if (last != groups_.front()) groups_.push_back(last);
}

void Replay::setGroup(const std::array<Int, 3> &group) {
  for (unsigned axis = 0; axis < 3; ++axis)
    if (!launch_.groupId[axis].isConstant()) values_.set(launch_.groupId[axis], group[axis]);
}

void Replay::setItem(Int linear) {
  auto rest = static_cast<unsigned>(linear);
  for (unsigned axis = 0; axis < 3; ++axis) {
    const auto side = static_cast<unsigned>(block_[axis]);
    if (!launch_.localId[axis].isConstant()) values_.set(launch_.localId[axis], rest % side);
    rest /= side;
  }
}

// The block follows the problem's size, and the kernel counts its warps by rounding up.
//   norm<<<rows, min(columns, 1024)>>>(in, out);
//   const int warps = (blockDim.x + 31) / 32;
bool Replay::expectsPartialWarp() const {
  const Term size = launch_.groupSize();
  if (size.op() == Op::Symbol || size.has(trait::Size | trait::HostLost)) return false;
  bool roundsUp = false;
  for (const Access &access : launch_.accesses)
    for (const Term term : {access.guard, access.offset})
      visit(term, [&](Term part) {
        roundsUp |= part.op() == Op::Div && part.operand(1).is(launch_.warpSize) &&
                    !part.has(trait::Varying) &&
                    values_(part.operand(0)) == groupSize_ + launch_.warpSize - 1;
        return !roundsUp && part.has(trait::Parameter);
      });
  return roundsUp;
}

bool Replay::isExhausted() const { return values_.work() > workLimit_; }

Replay Replay::withMoreWork() const {
  Replay copy = *this;
  copy.workLimit_ = values_.work() + 16 * MaxWork;
  return copy;
}

bool Replay::flowsInto(Term value, Term term) const {
  bool found = false;
  std::vector<Term> pending{term};
  std::set<std::uint32_t> seen;
  while (!pending.empty() && !found) {
    const Term part = pending.back();
    pending.pop_back();
    found = part == value;
    if (part.id() < value.id() || !seen.insert(part.id()).second) continue;
    const std::optional<Int> taken = part.op() == Op::Ite ? values_(part.operand(0)) : std::nullopt;
    if (taken)
      pending.push_back(part.operand(*taken != 0 ? 1 : 2));
    else if (part.op() != Op::Ite)
      pending.insert(pending.end(), part.operands().begin(), part.operands().end());
    // In a longer test, data may be what keeps the value from being looked at.
    else if (const Term test = part.operand(0); test.op() != Op::And && test.op() != Op::Or)
      pending.push_back(test);
  }
  return found;
}

bool Replay::drops(Term value) const {
  return std::ranges::any_of(launch_.choices, [&](Term choice) {
    return contains(choice, value) && !flowsInto(value, choice);
  });
}

} // namespace hetcheck
