#include "Walk.h"

namespace hetcheck::symbolic {
namespace {

/// A larger query would spend the budget on its first few moves, or overspend it on one.
constexpr std::size_t MaxWalkedNodes = 4000;
/// The best of this many moves is made.
constexpr unsigned MovesCompared = 3;
/// One move in this many is made although it makes things worse.
constexpr std::size_t MovesPerSetback = 10;

/// The x for which k * x lies in `wanted`, or else the one that comes closest.
Interval dividedBy(Interval wanted, Int k) {
  if (k < 0) return dividedBy(times(wanted, -1), -k);
  const Int low = hasLow(wanted) ? quotientUp(wanted.low, k) : -Unbounded;
  const Int high = hasHigh(wanted) ? quotientOf(wanted.high, k) : Unbounded;
  return low <= high ? Interval{low, high} : exactly(low <= 0 ? high : low);
}

class Walk {
public:
  Walk(const Query &query, const TermMap<Int> &start, Budget &budget)
      : budget_(budget), parts_(conjuncts(query.condition)), weights_(parts_.size(), 1),
        valuation_(query.valuationFrom(
            [&](Term unknown) {
              const auto found = start.find(unknown);
              return found == start.end() ? std::nullopt : std::optional(found->second);
            },
            query.applications)) {}

  std::optional<Valuation> run() {
    for (Failing failing = failingParts(); !failing.empty(); step(failing))
      if (budget_.isSpent()) return std::nullopt;
    return std::move(valuation_);
  }

private:
  /// A new value for a symbol, or for a function at one point.
  struct Move {
    Term unknown;
    std::vector<Int> arguments;
    Int from, to;
    bool operator==(const Move &) const = default;
  };
  /// Indices of conjuncts.
  using Failing = std::vector<std::size_t>;
  /// A term, and the values that it should have.
  using Goal = std::pair<Term, Interval>;

  void step(Failing &failing) {
    std::vector<Move> moves;
    for (unsigned i = 0; i < MovesCompared; ++i)
      if (std::optional<Move> move = moveFor(parts_[failing[random(failing.size())]]);
          move && std::ranges::count(moves, *move) == 0)
        moves.push_back(std::move(*move));
    const Move *best = nullptr;
    Failing afterBest;
    for (const Move &move : moves) {
      give(move, move.to);
      Failing after = failingParts();
      if (after.empty()) return failing.clear();
      give(move, move.from);
      if (best && weightOf(afterBest) <= weightOf(after)) continue;
      best = &move;
      afterBest = std::move(after);
    }
    const bool isMade =
        best && (weightOf(afterBest) <= weightOf(failing) || random(MovesPerSetback) == 0);
    if (!best || weightOf(afterBest) >= weightOf(failing))
      for (const std::size_t part : failing) ++weights_[part];
    if (!isMade) return;
    give(*best, best->to);
    failing = std::move(afterBest);
  }

  /// A fixed sequence, so that answers repeat.
  std::size_t random(std::size_t count) {
    state_ = state_ * 6364136223846793005ULL + 1442695040888963407ULL;
    return (state_ >> 33) % count;
  }

  Int valueOf(Term term) const { return nearest({}, valuation_(term).value_or(0)); }

  void give(const Move &move, Int value) {
    if (move.unknown.op() == Op::Symbol)
      valuation_.set(move.unknown, value);
    else
      valuation_.set(move.unknown.declaration(), move.arguments, value);
  }

  Failing failingParts() {
    Failing failing;
    for (std::size_t i = 0; i < parts_.size(); ++i)
      if (valuation_(parts_[i]) != 1) failing.push_back(i);
    budget_.spendSteps(30 + (valuation_.work() - std::exchange(work_, valuation_.work())) *
                                Budget::StepsPerNode);
    return failing;
  }

  std::size_t weightOf(const Failing &parts) const {
    std::size_t total = 0;
    for (const std::size_t part : parts) total += weights_[part];
    return total;
  }

  /// Passes the wish that `condition` hold down a random path, to an unknown.
  std::optional<Move> moveFor(Term condition) {
    budget_.spendSteps(50);
    for (auto [term, wanted] = Goal(condition, exactly(1)); !budget_.isSpent();) {
      budget_.spendSteps(Budget::StepsPerNode * (1 + term.operands().size()));
      const Int now = valueOf(term);
      wanted = {nearest(term.range(), wanted.low), nearest(term.range(), wanted.high)};
      const bool isUnknown = term.node().declaration && !term.node().open;
      if (isUnknown && (term.operands().empty() || random(8) != 0))
        return moveOf(term, now, wanted);
      if (term.operands().empty()) break;
      std::tie(term, wanted) = goalBelow(term, now, wanted);
    }
    return std::nullopt;
  }

  /// Mostly the least change, and now and then a little more.
  std::optional<Move> moveOf(Term unknown, Int now, Interval wanted) {
    Move move{unknown, {}, now, nearest(wanted, now)};
    if (move.to == now || !isSmall(move.to)) return std::nullopt;
    if (random(4) == 0)
      move.to = nearest(wanted, move.to + (move.to > now ? 1 : -1) * Int(1 + random(3)));
    for (const Term operand : unknown.operands()) move.arguments.push_back(valueOf(operand));
    return move;
  }

  /// What one operand would have to be.
  Goal goalBelow(Term term, Int now, Interval wanted) {
    const Term first = term.operand(0);
    const bool isWanted = wanted.low > 0;
    switch (term.op()) {
    case Op::Not: return {first, exactly(!isWanted)};
    case Op::NonNegative: return {first, isWanted ? Interval{.low = 0} : Interval{.high = -1}};
    case Op::IsZero: return {first, isWanted ? exactly(0) : awayFrom(first)};
    case Op::And:
    case Op::Or:
      return {pick(term, [&](Term part) { return valueOf(part) != isWanted; }), exactly(isWanted)};
    case Op::Sum: return goalInSum(term, now, wanted);
    case Op::Opaque:
    case Op::Product: return goalInProduct(term, wanted);
    case Op::Ite: {
      const bool isThen = valueOf(first) != 0;
      const Term arm = term.operand(isThen ? 1 : 2);
      const bool otherFits = holds(wanted, valueOf(term.operand(isThen ? 2 : 1)));
      if (arm.isConstant() || random(otherFits ? 2 : 5) == 0) return {first, exactly(!isThen)};
      return {arm, wanted};
    }
    case Op::Div:
    case Op::Mod: return goalInDivision(term, now, wanted);
    case Op::Pow2:
      return {first, exactly(wanted.low > now ? lengthInBits(wanted.low - 1)
                                              : lengthInBits(wanted.high) - 1)};
    case Op::Iterate: {
      const Term operand = term.operand(3 + random(2));
      return {operand, awayFrom(operand)};
    }
    default: {
      const Term operand = pick(term, [](Term part) {
        return !part.isConstant() && !(part.op() == Op::Symbol && part.node().open);
      });
      return {operand, random(2) == 0 ? wanted : awayFrom(operand)};
    }
    }
  }

  /// A random operand, of those that suit if there are any.
  template <typename Suits> Term pick(Term term, Suits suits) {
    Term chosen = term.operand(0);
    std::size_t count = 0;
    for (const Term operand : term.operands())
      if (suits(operand) && random(++count) == 0) chosen = operand;
    return chosen;
  }

  /// The values above the term's own, or those below.
  Interval awayFrom(Term term) {
    const Int now = valueOf(term);
    const bool goesUp = now < term.range().high && (now <= term.range().low || random(2) == 0);
    return goesUp ? Interval{.low = now + 1} : Interval{.high = now - 1};
  }

  /// Prefers a summand that can make up the whole difference.
  Goal goalInSum(Term sum, Int now, Interval wanted) {
    Goal goal;
    std::size_t total = 0;
    for (std::size_t i = 0; i < sum.operands().size(); ++i) {
      const Term operand = sum.operand(i);
      const Int k = sum.coefficients()[i];
      const Int own = valueOf(operand);
      const Interval share = plus(wanted, exactly(times(k, own) - now));
      const Interval values = dividedBy(share, k);
      const Int next = nearest(operand.range(), nearest(values, own));
      const std::size_t weight = next == own ? 0 : holds(share, times(k, next)) ? 4 : 1;
      total += weight;
      if (!goal.first || (weight != 0 && random(total) < weight)) goal = {operand, values};
    }
    return goal;
  }

  Goal goalInProduct(Term product, Interval wanted) {
    const bool hasZero =
        std::ranges::any_of(product.operands(), [&](Term part) { return valueOf(part) == 0; });
    const Term factor = pick(
        product, [&](Term part) { return !part.isConstant() && (!hasZero || valueOf(part) == 0); });
    Int rest = 1;
    for (const Term part : product.operands())
      if (part != factor) rest = times(rest, valueOf(part));
    return {factor, rest == 0 ? awayFrom(factor) : dividedBy(wanted, rest)};
  }

  Goal goalInDivision(Term term, Int now, Interval wanted) {
    const Term dividend = term.operand(0);
    const Term divisor = term.operand(1);
    const Int a = valueOf(dividend);
    const Int b = valueOf(divisor);
    const Int goal = nearest(wanted, now);
    if (b <= 0) return {divisor, {.low = 1}};
    const bool movesDivisor = !divisor.isConstant() && (dividend.isConstant() || random(3) == 0);
    if (term.op() == Op::Mod) {
      if (goal >= b) return {divisor, {.low = goal + 1}};
      if (movesDivisor)
        return {divisor, goal == 0 && a > 0 ? exactly(random(2) == 0 ? 1 : a) : awayFrom(divisor)};
      const Int base = a - now + (random(4) == 0 ? (goal < now ? b : -b) : 0);
      return {dividend, plus(meet(wanted, {0, b - 1}), exactly(base))};
    }
    if (movesDivisor && a > 0 && goal >= 0)
      return {divisor, goal > now ? Interval{1, std::max<Int>(1, a / goal)}
                                  : Interval{.low = a / (goal + 1) + 1}};
    return {dividend, plus(times(wanted, b), {0, b - 1})};
  }

  Budget &budget_;
  std::vector<Term> parts_;
  /// A conjunct counts for more each time that the walk is stuck while it fails.
  std::vector<std::size_t> weights_;
  Valuation valuation_;
  std::uint64_t work_ = 0;
  std::uint64_t state_ = 1;
};

} // namespace

Solution walkToWitness(const Query &query, TermMap<Int> &values, Budget &budget) {
  if (query.nodeCount > MaxWalkedNodes) return {};
  budget.spendSteps(20 * query.nodeCount);
  std::optional<Valuation> witness = Walk(query, values, budget).run();
  if (!witness) return {};
  keepValues(query, *witness, values);
  return {Answer::Sat, std::move(*witness)};
}

void keepValues(const Query &query, const Valuation &witness, TermMap<Int> &values) {
  for (const auto *unknowns : {&query.symbols, &query.applications})
    for (const Term unknown : *unknowns)
      if (const std::optional<Int> value = witness(unknown)) values[unknown] = *value;
}

} // namespace hetcheck::symbolic
