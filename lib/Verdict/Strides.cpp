#include "Strides.h"

#include "Maximum.h"

#include <algorithm>
#include <numeric>

namespace hetcheck {
namespace {

/// Solver work for one proof; about a quarter of a second.
constexpr std::uint64_t MaxWork = 250'000;
constexpr unsigned MaxSplits = 10;
constexpr std::size_t MaxStrides = 6;

Int magnitude(Int value) { return value < 0 ? -value : value; }

/// The largest constant multiple of `monomial` that divides all summands of `term` that hold it.
Term commonMultiple(Term term, Term monomial) {
  const Term quotient = divide(term, monomial).quotient;
  auto common = static_cast<std::uint64_t>(magnitude(quotient.value()));
  for (const Summand &summand : summandsOf(quotient))
    common = std::gcd(common, static_cast<std::uint64_t>(magnitude(summand.coefficient)));
  return monomial * Int(common);
}

/// Implies `condition`, and says that its sizes do not wrap around instead of what then happens.
Term withoutWraps(Term condition) {
  constexpr Int Wide = Int(1) << 31;
  Terms &terms = condition.terms();
  TermMap<Term> arms;
  Term tests = terms.constant(1);
  visit(condition, [&](Term part) {
    if (part.op() != Op::Ite || !part.operand(1).isConstant() || !part.operand(2).isConstant() ||
        part.range().high - part.range().low < Wide)
      return true;
    const bool isThen = magnitude(part.operand(1).value()) < magnitude(part.operand(2).value());
    arms[part] = part.operand(isThen ? 1 : 2);
    tests = both(tests, isThen ? part.operand(0) : negation(part.operand(0)));
    return false;
  });
  return both(substitute(condition, arms), tests);
}

/// The test of a choice in `condition` whose one arm meets it, and whose other rules it out.
///   capacity > (capacity >= 1 ? capacity - 1 : 0)
Term withoutChoice(Term condition) {
  Term plain = condition;
  visit(condition, [&](Term part) {
    if (part.op() != Op::Ite) return true;
    for (const bool isThen : {true, false}) {
      const Term test = isThen ? part.operand(0) : negation(part.operand(0));
      const auto with = [&](bool arm) {
        return substitute(condition, {{part, part.operand(arm ? 1 : 2)}});
      };
      if (with(isThen).is(1) && both(with(!isThen), negation(test)).is(0)) plain = test;
    }
    return false;
  });
  return plain;
}

class Separation {
public:
  Separation(Context &context, const Launch *launch, Term reached, const Admission &admits)
      : context_(context), launch_(launch), reached_(reached), admits_(admits),
        workLimit_(context.solver().work() + MaxWork) {}

  std::optional<std::vector<Term>> run(const Overlap &overlap) {
    std::vector<Overlap> open{
        {withRemainders(overlap.distance), overlap.firstSize, overlap.secondSize}};
    for (unsigned splits = 0; !isRefuted(open); ++splits)
      if (splits == MaxSplits || !(splitOne(open, false) || (admits_ && splitOne(open, true))))
        return std::nullopt;
    return std::move(conditions_);
  }

private:
  Term known() { return both(reached_, allOf(context_.terms(), conditions_)); }
  bool isSpent() { return context_.solver().work() > workLimit_; }
  bool excludes(Term condition) {
    return condition.is(0) || (!isSpent() && context_.solver().refutes(both(known(), condition)));
  }

  /// Spells a flat index that skips the gaps between rows as a row and a column.
  ///   out[i + (i / width) * (pitch - width)] = value;
  Term withRemainders(Term distance) {
    for (const auto &[row, weight] : weightsOf(distance)) {
      if (row.op() != Op::Div || row.operand(1).isConstant() || row.operand(1).has(trait::Varying))
        continue;
      const Term flat = row.operand(0);
      const Term width = row.operand(1);
      const auto [times, rest] = divide(weight, width);
      if (!times.isConstant() || times.is(0) || rest.is(0)) continue;
      const Term respelt = distance + times * (flat - row * width - floorMod(flat, width));
      const auto cancels = [&](const Weighted &part) {
        return part.varying.has(trait::Item) == flat.has(trait::Item) &&
               std::ranges::count(weightsOf(respelt), part.varying, &Weighted::varying) == 0;
      };
      if (std::ranges::any_of(weightsOf(flat), cancels) && excludes(negation(width)))
        distance = respelt;
    }
    return distance;
  }

  bool isRefuted(std::span<const Overlap> open) {
    Term all = context_.terms().constant(1);
    for (const Overlap &each : open) all = both(all, each.holds());
    return excludes(all);
  }

  /// A step from one group or round to the next is as long as the launch makes it.
  bool isOfLaunch(Term stride) const {
    if (!launch_ || stride.isConstant()) return false;
    return std::ranges::any_of(launch_->blockSize, [&](Term size) {
      return !size.isConstant() && divide(stride, size).rest.is(0);
    });
  }

  /// The innermost of nested strides first, then the first declared of those that stand alone, then
  /// constants from the largest.
  std::vector<Term> stridesIn(Term distance) const {
    const std::vector<Weighted> parts = weightsOf(distance);
    std::vector<Term> strides;
    const auto add = [&](Term stride) {
      if (!stride.is(0) && std::ranges::count(strides, stride) == 0) strides.push_back(stride);
    };
    Term fixed = distance;
    for (const Weighted &part : parts) {
      fixed = fixed - part.weight * part.varying;
      const Term weight = looksPositive(part.weight) ? part.weight : -part.weight;
      const std::vector<Summand> summands = summandsOf(weight);
      add(summands.size() == 1 && weight.value() == 0
              ? commonMultiple(distance, summands[0].monomial)
              : weight);
    }
    for (const Summand &summand : summandsOf(fixed))
      add(commonMultiple(distance, summand.monomial));
    const std::vector<Term> all = strides;
    std::ranges::sort(strides, {}, [&](Term stride) {
      const auto divided = std::ranges::count_if(
          parts, [&](const Weighted &part) { return divide(part.weight, stride).rest.is(0); });
      const std::vector<Term> symbols = symbolsOf(stride);
      return std::tuple(stride.isConstant(), isOfLaunch(stride), divided == 0,
                        stride.isConstant() ? -stride.value() : 0, -nestedIn(stride, all),
                        symbols.empty() ? 0 : symbols.front().id(), stride.id());
    });
    if (strides.size() > MaxStrides) strides.resize(MaxStrides);
    return strides;
  }

  /// How many of `strides` are `stride` times a size.
  Int nestedIn(Term stride, const std::vector<Term> &strides) const {
    return std::ranges::count_if(strides, [&](Term other) {
      const Division ratio = divide(other, stride);
      return ratio.rest.is(0) && !ratio.quotient.isConstant() && !isOfLaunch(ratio.quotient);
    });
  }

  /// Makes sure that `span` is at most `stride` where `when` holds.
  bool fit(Term span, Term stride, Term when, bool mayAssume) {
    if (excludes(both(when, lt(stride, span)))) return true;
    if (!mayAssume || isSpent()) return false;
    const Term tested = likelyMaximum(context_, span, known(), !stride.isConstant());
    const std::size_t before = conditions_.size();
    if (assumeFit(tested, span, stride, when)) return true;
    // The kernel's test may be of the whole index, and say nothing of a part.
    //   if (blockIdx.x * tile + threadIdx.x < n) out[blockIdx.x * tile + threadIdx.x] = value;
    conditions_.resize(before);
    if (stride.isConstant() || !when.has(trait::Group)) return false;
    const Term launched = likelyMaximum(context_, span, known(), false);
    return launched != tested && assumeFit(launched, span, stride, when);
  }

  /// `most` is a guess at the maximum of `span`, or null.
  bool assumeFit(Term most, Term span, Term stride, Term when) {
    if (!most) return false;
    const Term condition = withoutChoice(withoutWraps(le(most, stride)));
    if (condition.isConstant() || !admits_(both(condition, allOf(context_.terms(), conditions_))))
      return false;
    for (const Term part : conjuncts(condition))
      if (!excludes(negation(part))) conditions_.push_back(part);
    return excludes(lt(most, span)) || excludes(both(when, lt(stride, span)));
  }

  bool split(std::vector<Overlap> &open, std::size_t index, Term stride, bool mayAssume) {
    const Overlap whole = open[index];
    const auto [rows, rest] = divide(whole.distance, stride);
    if (rows.is(0) || (!rest.has(trait::Varying) && stride.isConstant())) return false;
    const Term zero = context_.terms().constant(0);
    const Term one = context_.terms().constant(1);
    const std::size_t before = conditions_.size();
    mayAssume &= !isOfLaunch(stride);
    if (fit(whole.secondSize - rest, stride, lt(zero, rows), mayAssume) &&
        fit(whole.firstSize + rest, stride, lt(rows, zero), mayAssume) &&
        fit(zero, stride, either(lt(one, rows), lt(rows, -one)), mayAssume)) {
      open[index].distance = rest;
      open.push_back({rows, one, one});
      return true;
    }
    conditions_.resize(before);
    return false;
  }

  bool splitOne(std::vector<Overlap> &open, bool mayAssume) {
    for (std::size_t index = 0; index < open.size(); ++index)
      for (const Term stride : stridesIn(open[index].distance))
        if (!isSpent() && split(open, index, stride, mayAssume)) return true;
    return false;
  }

  Context &context_;
  const Launch *launch_;
  Term reached_;
  const Admission &admits_;
  std::uint64_t workLimit_;
  std::vector<Term> conditions_;
};

} // namespace

std::optional<std::vector<Term>> separate(Context &context, const Launch *launch, Term reached,
                                          const Overlap &overlap, const Admission &admits) {
  return Separation(context, launch, reached, admits).run(overlap);
}

} // namespace hetcheck
