#include "hetcheck/Symbolic/Valuation.h"

#include "Storage.h"

namespace hetcheck {
using namespace symbolic;
namespace {

using Value = std::optional<Int>;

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

/// Whether an operand of this value fixes the result whatever the others are.
bool settles(Op op, Value operand) {
  if (op == Op::Or) return operand == 1;
  return operand == 0 &&
         (op == Op::And || op == Op::Product || op == Op::Opaque || op == Op::BitAnd);
}

/// For operators that need all their operands, which are known.
Value computed(Term term, std::span<const Value> operands) {
  const Int a = *operands.front();
  const Int b = *operands.back();
  Value total = term.op() == Op::Sum ? term.value() : 1;
  switch (term.op()) {
  case Op::Sum:
    for (std::size_t i = 0; total && i < operands.size(); ++i) {
      const Value summand = multiplied(*operands[i], term.coefficients()[i]);
      total = summand ? checked(false, *total + *summand) : summand;
    }
    return total;
  case Op::Product:
  case Op::Opaque:
    for (std::size_t i = 0; total && i < operands.size(); ++i)
      total = multiplied(*total, *operands[i]);
    return total;
  case Op::Div: return quotientOf(a, b);
  case Op::Mod: return remainderOf(a, b);
  case Op::IsZero:
  case Op::Not: return a == 0;
  case Op::NonNegative: return a >= 0;
  case Op::And:
  case Op::Or: return a;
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

/// One call of a Valuation. It keeps a stack of its own, and recurses only into loop bodies.
class Evaluation {
public:
  explicit Evaluation(const Valuation &valuation) : valuation_(valuation) {
    frames_.reserve(32);
    values_.reserve(64);
  }

  Value operator()(Term root) {
    const std::size_t depth = frames_.size();
    enter(root);
    while (frames_.size() > depth) advance();
    const Value result = values_.back();
    values_.pop_back();
    return result;
  }

private:
  struct Frame {
    Term term;
    std::size_t base; ///< where its operands start in `values_`
  };

  std::uint64_t epochOf(Term term) const {
    return term.node().open ? valuation_.loopEpoch_ : valuation_.epoch_;
  }

  void enter(Term term) {
    if (term.isConstant()) {
      values_.emplace_back(term.value());
      return;
    }
    const Valuation::Slot &slot = valuation_.slot(term);
    if (term.op() == Op::Symbol || slot.epoch == epochOf(term) || slot.epoch == Forever)
      values_.push_back(slot.known ? slot.value : Value());
    else
      frames_.push_back({term, values_.size()});
  }

  void leave(Value result) {
    const auto [term, base] = frames_.back();
    frames_.pop_back();
    values_.resize(base);
    values_.push_back(result);
    Valuation::Slot &slot = valuation_.slot(term);
    slot = {result.value_or(0), epochOf(term), slot.key, result.has_value()};
    ++valuation_.work_;
  }

  void advance() {
    const auto [term, base] = frames_.back();
    const std::span<const Value> operands = std::span(values_).subspan(base);
    const std::size_t next = operands.size();
    if (next > 0 && settles(term.op(), operands.back())) return leave(operands.back());
    if (term.op() == Op::Ite && next > 0) {
      if (next == 2 || !operands[0]) return leave(operands.back());
      return enter(term.operand(operands[0] == 0 ? 2 : 1));
    }
    if (term.op() == Op::Trips) return leave(tripCount(term));
    if (term.op() == Op::Iterate) {
      if (next < 2) return enter(term.operand(3 + next));
      return leave(iterated(term, operands[0], operands[1]));
    }
    if (next < term.operands().size()) return enter(term.operand(next));
    if (!std::ranges::all_of(operands, &Value::has_value)) return leave({});
    leave(term.op() == Op::Apply ? applied(term.declaration(), operands)
                                 : computed(term, operands));
  }

  Value applied(const Declaration &function, std::span<const Value> arguments) const {
    std::pair<std::uint32_t, std::vector<Int>> point{function.id, {}};
    for (const Value &argument : arguments) point.second.push_back(*argument);
    if (const auto found = valuation_.points_.find(point); found != valuation_.points_.end())
      return found->second;
    if (const Value value = function.rule ? function.rule(function, point.second) : Value())
      return value;
    const auto found = valuation_.elsewhere_.find(function.id);
    return found == valuation_.elsewhere_.end() ? Value() : found->second;
  }

  /// Gives a bound symbol a value, and returns the one that it had.
  Value bind(Term symbol, Value value) {
    Valuation::Slot &slot = valuation_.slot(symbol);
    const Value before = slot.known ? slot.value : Value();
    slot.value = value.value_or(0);
    slot.known = value.has_value();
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
  std::vector<Frame> frames_;
  std::vector<Value> values_;
  int loopSteps_ = 0;
};

Valuation::Slot &Valuation::slot(Term term) const {
  const auto place = [this](std::uint32_t key) -> Slot & {
    const std::size_t mask = slots_.size() - 1;
    std::size_t index = (key * 0x9E3779B97F4A7C15ULL >> 32) & mask;
    while (slots_[index].key != 0 && slots_[index].key != key) index = (index + 1) & mask;
    return slots_[index];
  };
  if (used_ * 2 >= slots_.size())
    for (const Slot &old :
         std::exchange(slots_, std::vector<Slot>(std::max<std::size_t>(32, used_ * 8))))
      if (old.key != 0) place(old.key) = old;
  Slot &found = place(term.id() + 1);
  if (std::exchange(found.key, term.id() + 1) == 0) ++used_;
  return found;
}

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
  if (term.isConstant()) return term.value();
  return Evaluation(*this)(term);
}

} // namespace hetcheck
