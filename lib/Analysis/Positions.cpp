#include "Positions.h"

#include "hetcheck/Analysis/Weights.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace hetcheck {
namespace {

constexpr std::uint32_t MaxTestSize = 60;
/// The sums that are tried as a position.
constexpr std::size_t MaxSums = 6;

bool mentions(Term term, Term id) { return id && contains(term, id); }

/// The sums in `terms` that have a multiple of `id` among their summands.
std::vector<Term> sumsWith(Term id, std::span<const Term> terms) {
  std::vector<Term> sums;
  for (const Term term : terms)
    visit(term, [&](Term part) {
      if (sums.size() == MaxSums || !part.has(id.traits()) || part.node().open) return false;
      if (part.op() == Op::Sum && std::ranges::any_of(part.operands(), [&](Term monomial) {
            return std::ranges::count(factorsOf(monomial), id) != 0;
          }))
        sums.push_back(part);
      return true;
    });
  return sums;
}

} // namespace

Positions::Positions(Context &context, const Launch &launch, Pair &pair)
    : context_(context), launch_(launch), pair_(pair) {
  const auto locals = llvm::zip(launch.localId, launch.blockSize);
  const auto groups = llvm::zip(launch.groupId, launch.gridSize);
  for (const auto [local, block] : locals)
    for (const auto [group, grid] : groups)
      if (!local.isConstant() && !group.isConstant())
        candidates_.push_back({local, group, local + block * group, block * grid});
  for (const auto [local, block] : locals)
    if (!local.isConstant()) candidates_.push_back({local, {}, local, block});
  for (const auto [group, grid] : groups)
    if (!group.isConstant()) candidates_.push_back({{}, group, group, grid});
}

Term Positions::replacementFor(const Digits &digits, Term position, const Restated &access) const {
  const Term lowest = digits.lowest();
  if (!mentions(access.offset, lowest) || (digits.group && !mentions(access.offset, digits.group)))
    return {};
  Term best;
  std::uint32_t least = access.offset.size();
  for (const Term sum : sumsWith(lowest, std::array{access.offset, access.guard})) {
    const std::optional<Linear> line = linearIn(sum, lowest);
    if (!line || line->slope.has(trait::Varying)) continue;
    Term rounds = divide(sum - line->slope * digits.value, line->slope * digits.period).quotient;
    // What else is a multiple of the period belongs to other axes, or is an offset.
    for (const auto &[coefficient, monomial] : summandsOf(rounds))
      if (monomial.has(~trait::Counter)) rounds = rounds - monomial * coefficient;
    if (digits.period.isConstant()) rounds = rounds - rounds.value();
    if (rounds.range().low < 0) continue;
    const Term replacement = position - (digits.value - lowest) - digits.period * rounds;
    const Term offset = substitute(access.offset, {{lowest, replacement}});
    if (offset.size() >= least || mentions(offset, digits.group)) continue;
    least = offset.size();
    best = replacement;
  }
  return best;
}

const Positions::Restated &Positions::restated(const Access &access) {
  const auto [entry, isNew] = known_.try_emplace({access.guard.id(), access.offset.id()},
                                                 Restated{access.guard, access.offset});
  Restated &result = entry->second;
  for (std::size_t index = 0; isNew && index < candidates_.size(); ++index) {
    const Digits &digits = candidates_[index];
    const Term replacement = replacementFor(digits, context_.positionOf(digits.lowest()), result);
    if (!replacement) continue;
    Substitution substitution({{digits.lowest(), replacement}});
    result.offset = substitution(result.offset);
    result.guard = keepConjuncts(substitution(result.guard),
                                 [&](Term test) { return !mentions(test, digits.group); });
    result.digits.push_back(index);
  }
  return result;
}

Coordinates Positions::coordinatesOf(const Access &first, const Access &second) {
  const bool inGroup = pair_.kind() == Pair::Kind::SameGroup;
  Coordinates result{
      {first.offset, second.offset}, {first.size, second.size}, {first.guard, second.guard}};
  std::ranges::copy(inGroup ? launch_.localId : launch_.groupId,
                    std::back_inserter(result.differing));
  const Restated &own = restated(first);
  const Restated &other = restated(second);
  if (own.digits != other.digits) return result;
  result.offsets = {own.offset, other.offset};
  result.guards = {own.guard, other.guard};
  for (const std::size_t index : own.digits) {
    const Digits &digits = candidates_[index];
    result.own.push_back(context_.positionOf(digits.lowest()));
    if (std::erase(result.differing, inGroup ? digits.local : digits.group) != 0)
      result.differing.push_back(result.own.back());
  }
  return result;
}

Term Positions::meeting(const Access &first, const Access &second) {
  constexpr Traits Unknown = trait::Data | trait::Lost | trait::Ticket;
  if (pair_.isOneItem() || first.peer || second.peer || !first.offset.has(trait::Parameter) ||
      first.offset.has(Unknown) || second.offset.has(Unknown))
    return {};
  const Coordinates coordinates = coordinatesOf(first, second);
  if (coordinates.own.empty()) return {};
  const auto [reached, overlap] =
      pairUp(context_, pair_, coordinates, both(pair_.exists(), launch_.hostGuard));
  return both(reached, overlap.holds());
}

std::pair<Term, Overlap> pairUp(Context &context, Pair &pair, const Coordinates &coordinates,
                                Term known) {
  const auto &[offsets, sizes, guards, differing, own] = coordinates;
  Substitution twins;
  for (const Term symbol : own) twins.add(symbol, context.twinOf(symbol));
  const auto theirs = [&](Term term) { return twins(pair.second(term)); };
  Term differ = context.terms().constant(0);
  for (const Term id : differing) differ = either(differ, ne(id, theirs(id)));
  const Overlap overlap{offsets[0] - theirs(offsets[1]), sizes[0], theirs(sizes[1])};
  const Term meet = both(differ, overlap.holds());

  // The tests that are left of the ids and rounds would bring the sizes back.
  const std::vector<Term> symbols = symbolsOf(meet);
  const auto isOfMeeting = [&](Term test) {
    return test.size() <= MaxTestSize && std::ranges::all_of(symbolsOf(test), [&](Term symbol) {
             return !symbol.has(trait::Varying) || std::ranges::count(symbols, symbol) != 0;
           });
  };
  Term kept = context.terms().constant(1);
  for (const Term part : {guards[0], theirs(guards[1]), known})
    kept = both(kept, keepConjuncts(part, isOfMeeting));
  return {both(differ, relatedPart(kept, meet)), overlap};
}

} // namespace hetcheck
