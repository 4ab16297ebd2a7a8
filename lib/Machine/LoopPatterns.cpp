// Closed forms for the variables that run a ring of buffers, and bounds for counts. A form is
// guessed from the first rounds, and kept only if one round of the loop leads from its value at any
// step to that at the next.
#include "hetcheck/Machine/LoopSummary.h"

namespace hetcheck {
namespace {

constexpr Int MaxPeriod = 32;
constexpr std::uint32_t MaxSize = 200;

/// The shortest of `values`' periods that they show at least twice; 0 if there is none.
Int periodOf(const std::vector<Int> &values) {
  for (std::size_t period = 1; 2 * period <= values.size(); ++period)
    if (std::equal(values.begin() + static_cast<std::ptrdiff_t>(period), values.end(),
                   values.begin()))
      return Int(period);
  return 0;
}

/// Sums of a constant and a multiple of `(step + shift) / run % count` that start as `values` do.
std::vector<Term> staircasesOf(const std::vector<Int> &values, Int period, Term step) {
  const auto [low, high] = std::ranges::minmax(values);
  const std::set<Int> levels(values.begin(), values.end());
  const Int count = Int(levels.size());
  std::vector<Term> forms;
  if (count < 2 || period % count != 0 || (high - low) % (count - 1) != 0) return forms;
  Terms &terms = step.terms();
  for (Int shift = 0; shift < period; ++shift) {
    const Term level =
        floorMod(floorDiv(step + shift, terms.constant(period / count)), terms.constant(count));
    const Term rise = level * ((high - low) / (count - 1));
    forms.insert(forms.end(), {rise + low, -rise + high});
  }
  return forms;
}

} // namespace

bool LoopSummary::solveAsPattern(Variable &variable) {
  if (!machine_.launch_ || variable.next.size() > MaxSize) return false;
  const auto after = [&](Term value, Term step) {
    return substitute(variable.next, {{variable.placeholder, value}, {step_, step}});
  };
  const auto at = [&](Term form, Term step) { return substitute(form, {{step_, step}}); };
  const auto number = [&](Int value) { return machine_.constant(value); };

  // Each warp may have slots of its own, so the values are taken as distances from the first.
  //   if (++stage == 4) { stage = 0; phase ^= 1; }
  //   if ((stage += 4) >= 16) stage = warp;
  std::vector<Int> values;
  for (Term value = variable.initial;
       (value - variable.initial).isConstant() && Int(values.size()) < 2 * MaxPeriod;) {
    values.push_back((value - variable.initial).value());
    value = assuming(after(value, number(Int(values.size()) - 1)), machine_.guard());
  }
  const Int period = Int(values.size()) == 2 * MaxPeriod ? periodOf(values) : 0;
  if (period > 1 && at(variable.next, step_ + period) == variable.next)
    for (const Term form : staircasesOf(values, period, step_)) {
      Int step = 0;
      while (step < period && at(form, number(step)).is(values[static_cast<std::size_t>(step)]))
        ++step;
      if (step < period) continue;
      variable.solution = variable.initial + form;
      return true;
    }

  // The first round fills the ring, and each later one adds as much as it takes.
  //   for (; fetched < tile + 4; ++fetched) fetch(fetched);
  if (variable.type.isPointer()) return false;
  const Term second = after(variable.initial, number(0));
  const Term stride = after(second, number(1)) - second;
  if (second.size() > MaxSize || !stride.isConstant()) return false;
  const Term later = second + step_ * stride;
  if (after(later, step_ + 1) != later + stride) return false;
  variable.solution = ite(eq(step_, number(0)), variable.initial, later - stride);
  return true;
}

// A count that goes up under a test, after which the loop ends if it has reached a limit.
//   if (isNear(k)) { found[count] = k;
//                    if (++count >= capacity) break; }
Term LoopSummary::ceilingOf(const Variable &variable, Term continues) {
  const Term counts = variable.next - variable.placeholder;
  if (counts.isConstant() || counts.range().high != 1) return {};
  for (const Term part : conjuncts(continues))
    for (const Term test : part.op() == Op::Or ? part.operands() : std::span(&part, 1)) {
      if (test.op() != Op::NonNegative || (test != part && either(negation(counts), test) != part))
        continue;
      const Term ceiling = test.operand(0) + variable.placeholder + 1;
      if (!ceiling.has(trait::Pending | trait::Counter)) return ceiling;
    }
  return {};
}

} // namespace hetcheck
