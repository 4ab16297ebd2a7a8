#include "hetcheck/Symbolic/Valuation.h"

#include "Storage.h"

#include <bit>

namespace hetcheck {
using namespace symbolic;
namespace {

/// An optional that fits two registers.
class Value {
public:
  Value() = default;
  Value(Int value) : value_(value) {}

  bool hasValue() const { return value_ != None; }
  explicit operator bool() const { return hasValue(); }
  Int operator*() const { return value_; }
  Int valueOr(Int other) const { return hasValue() ? value_ : other; }
  bool operator==(Int other) const { return value_ == other; }

private:
  static constexpr Int None = Int(UInt(1) << 127);
  Int value_ = None;
};

/// Calls that evaluation may nest.
constexpr unsigned MaxDepth = 2000;
/// The steps of Iterate and Trips that one evaluation may take in all.
constexpr int MaxLoopSteps = 20000;
/// Past this many steps, a formula for the count is worth seeking.
constexpr int ShortLoop = 16;
/// Values stay below this, so that negating or dividing one cannot overflow.
constexpr Int Largest = Int(1) << 126;

/// The epoch of a value that was set.
constexpr std::uint64_t Forever = UINT64_MAX;

Value checked(bool overflowed, Int value) {
  return overflowed || value <= -Largest || value >= Largest ? Value() : value;
}

Value multiplied(Int a, Int b) {
  if (isSmall(a) && isSmall(b)) return a * b;
  Int result = 0;
  const bool overflowed = __builtin_mul_overflow(a, b, &result);
  return checked(overflowed, result);
}

/// Of Div, Mod, a comparison or an operation on bits. `b` is `a` for those with one operand.
Value computed(Op op, Int a, Int b) {
  switch (op) {
  case Op::Div: return quotientOf(a, b);
  case Op::Mod: return remainderOf(a, b);
  case Op::IsZero:
  case Op::Not: return Int(a == 0);
  case Op::NonNegative: return Int(a >= 0);
  case Op::BitAnd: return a & b;
  case Op::BitOr: return a | b;
  case Op::BitXor: return a ^ b;
  case Op::Pow2: return a >= 0 && a <= 64 ? Int(1) << int(a) : Value();
  case Op::PopCount: return a >= 0 ? onesIn(a) : Value();
  case Op::BitLength: return a >= 0 ? lengthInBits(a) : Value();
  case Op::TrailingZeros: return a >= 0 ? zerosAtEnd(a) : Value();
  default: return {};
  }
}

} // namespace

[[gnu::always_inline]] inline Valuation::Slot &Valuation::placeOf(std::uint32_t key) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t index = (key * 0x9E3779B97F4A7C15ULL >> 32) & mask;
  while (slots_[index].key != key && slots_[index].key != 0) index = (index + 1) & mask;
  return slots_[index];
}

[[gnu::noinline]] Valuation::Slot &Valuation::addSlot(std::uint32_t key) const {
  if (used_++ * 2 >= slots_.size())
    for (const Slot &old : std::exchange(
             slots_, std::vector<Slot>(std::bit_ceil(std::max<std::size_t>(32, used_ * 4)))))
      if (old.key != 0) placeOf(old.key) = old;
  Slot &added = placeOf(key);
  added.key = key;
  return added;
}

[[gnu::always_inline]] inline Valuation::Slot &Valuation::slot(Term term) const {
  if (!slots_.empty())
    if (Slot &found = placeOf(term.id() + 1); found.key != 0) return found;
  return addSlot(term.id() + 1);
}

/// One call of a Valuation.
class Evaluation {
public:
  explicit Evaluation(const Valuation &valuation) : valuation_(valuation) {}

  Value operator()(Term term) {
    if (term.isConstant()) return term.value();
    const Valuation::Slot &slot = valuation_.slot(term);
    if (term.op() == Op::Symbol || slot.epoch == epochOf(term) || slot.epoch == Forever)
      return slot.known ? slot.value : Value();
    return workOut(term, &slot - valuation_.slots_.data());
  }

private:
  std::uint64_t epochOf(Term term) const {
    return term.node().open ? valuation_.loopEpoch_ : valuation_.epoch_;
  }

  /// `index` is where the term's slot is, unless the table grows meanwhile.
  [[gnu::noinline]] Value workOut(Term term, std::size_t index) {
    if (++depth_ % MaxDepth == 0) workOutParts(term);
    const Value result = fromOperands(term);
    --depth_;
    Valuation::Slot &slot = valuation_.slots_[index].key == term.id() + 1 ? valuation_.slots_[index]
                                                                          : valuation_.slot(term);
    slot = {result.valueOr(0), epochOf(term), slot.key, result.hasValue()};
    ++valuation_.work_;
    return result;
  }

  /// Takes what lies below `term` from the leaves up, so that a long chain needs no deep stack.
  void workOutParts(Term term) {
    std::vector<Term> parts;
    visit(term, [&](Term part) {
      if (part != term && !part.node().open) parts.push_back(part);
      return true;
    });
    std::ranges::sort(parts, isOlder);
    for (const Term part : parts) (*this)(part);
  }

  Value fromOperands(Term term) {
    switch (term.op()) {
    case Op::Sum: return sum(term);
    case Op::Product:
    case Op::Opaque: return product(term);
    case Op::And: return junction(term, 0);
    case Op::Or: return junction(term, 1);
    case Op::Ite: {
      const Value condition = (*this)(term.operand(0));
      return condition ? (*this)(term.operand(*condition == 0 ? 2 : 1)) : condition;
    }
    case Op::Apply: return applied(term);
    case Op::Trips: return tripCount(term);
    case Op::Iterate: {
      const Value initial = (*this)(term.operand(3));
      return iterated(term, initial, (*this)(term.operand(4)));
    }
    default: break;
    }
    const Value a = (*this)(term.operand(0));
    if (term.op() == Op::BitAnd && a == 0) return a;
    const Value b = term.operands().size() > 1 ? (*this)(term.operand(1)) : a;
    if (term.op() == Op::BitAnd && b == 0) return b;
    return a && b ? computed(term.op(), *a, *b) : Value();
  }

  Value sum(Term term) {
    Value total = term.value();
    const Int *coefficient = term.coefficients().data();
    for (const Term operand : term.operands()) {
      Value summand = (*this)(operand);
      if (const Int factor = *coefficient++; summand && total && factor != 1)
        summand = multiplied(*summand, factor);
      total = summand && total ? checked(false, *total + *summand) : Value();
    }
    return total;
  }

  Value product(Term term) {
    Value total = 1;
    for (const Term operand : term.operands()) {
      const Value factor = (*this)(operand);
      if (factor == 0) return factor;
      total = factor && total ? multiplied(*total, *factor) : Value();
    }
    return total;
  }

  /// An operand that is `settling` fixes the result, whatever the others are.
  Value junction(Term term, Int settling) {
    bool isKnown = true;
    for (const Term operand : term.operands()) {
      const Value part = (*this)(operand);
      if (part == settling) return part;
      isKnown &= part.hasValue();
    }
    return isKnown ? 1 - settling : Value();
  }

  Value applied(Term term) {
    const Declaration &function = term.declaration();
    std::pair<std::uint32_t, std::vector<Int>> point{function.id, {}};
    point.second.reserve(term.operands().size());
    for (const Term operand : term.operands())
      if (const Value argument = (*this)(operand)) point.second.push_back(*argument);
    if (point.second.size() < term.operands().size()) return {};
    if (const auto found = valuation_.points_.find(point); found != valuation_.points_.end())
      return found->second;
    if (const auto value = function.rule ? function.rule(function, point.second) : std::nullopt)
      return *value;
    const auto found = valuation_.elsewhere_.find(function.id);
    return found == valuation_.elsewhere_.end() ? Value() : found->second;
  }

  /// Gives a bound symbol a value, and returns the one that it had.
  Value bind(Term symbol, Value value) {
    Valuation::Slot &slot = valuation_.slot(symbol);
    const Value before = slot.known ? slot.value : Value();
    slot.value = value.valueOr(0);
    slot.known = value.hasValue();
    ++valuation_.loopEpoch_;
    ++valuation_.work_;
    return before;
  }

  Value iterated(Term term, Value value, Value count) {
    if (!count) return {};
    const Term self = term.operand(0);
    const Term step = term.operand(1);
    const Value outerSelf = bind(self, {});
    const Value outerStep = bind(step, {});
    for (Int j = 0; value && j < *count; ++j) {
      bind(self, value);
      bind(step, j);
      value = ++loopSteps_ > MaxLoopSteps ? Value() : (*this)(term.operand(2));
      if (value && !holds(self.range(), *value)) value = {};
    }
    bind(self, outerSelf);
    bind(step, outerStep);
    return value;
  }

  /// For a loop that has been entered: its count, if all the tests that change are linear in
  /// `step`. That is Unbounded for a loop with no end.
  Value linearTripCount(Term step, Term condition) {
    Int count = Unbounded;
    for (const Term test : conjuncts(condition)) {
      if (!contains(test, step)) continue;
      const auto line =
          test.op() == Op::NonNegative ? linearIn(test.operand(0), step) : std::nullopt;
      const Value slope = line ? (*this)(line->slope) : Value();
      const Value rest = line ? (*this)(line->rest) : Value();
      if (!slope || !rest) return {};
      if (*slope < 0) count = std::min(count, *rest / -*slope + 1);
    }
    return count;
  }

  Value tripCount(Term term) {
    const Term step = term.operand(0);
    const Value outerStep = bind(step, {});
    Value goesOn = 1;
    Int j = -1;
    while (goesOn == 1) {
      bind(step, ++j);
      const bool tooLong = ++loopSteps_ > MaxLoopSteps || j > term.range().high;
      goesOn = tooLong ? Value() : (*this)(term.operand(1));
      if (const Value count =
              j == ShortLoop && goesOn == 1 ? linearTripCount(step, term.operand(1)) : Value()) {
        j = *count;
        goesOn = j > term.range().high ? Value() : 0;
      }
    }
    bind(step, outerStep);
    return goesOn ? j : Value();
  }

  const Valuation &valuation_;
  unsigned depth_ = 0;
  int loopSteps_ = 0;
};

void Valuation::set(Term symbol, Int value) {
  Slot &found = slot(symbol);
  found.value = value;
  found.known = true;
  found.epoch = Forever;
  forget();
}

void Valuation::unset(Term symbol) {
  slot(symbol).known = false;
  forget();
}

void Valuation::set(const Declaration &function, std::vector<Int> arguments, Int value) {
  points_[{function.id, std::move(arguments)}] = value;
  forget();
}

void Valuation::setElsewhere(const Declaration &function, Int value) {
  elsewhere_[function.id] = value;
  forget();
}

void Valuation::forget() {
  ++epoch_;
  ++loopEpoch_;
}

std::optional<Int> Valuation::operator()(Term term) const {
  const Value value = Evaluation(*this)(term);
  return value ? std::optional(*value) : std::nullopt;
}

} // namespace hetcheck
