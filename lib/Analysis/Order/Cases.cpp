// Inputs are counted up from 0, and one case is kept for each distinct set of features. The bounds
// double for as long as the cases stay few. Bounds on several inputs say little, so there the
// solver finds all the cases up to a count of rounds.
#include "Cases.h"

#include <algorithm>
#include <utility>

namespace hetcheck::order {
namespace {

constexpr std::size_t MaxCases = 20, MaxGridCases = 6;
/// Evaluations of all features, in one count.
constexpr Int MaxPoints = 40'000;
constexpr Int MaxBound = Int(1) << 30;

class Counting {
public:
  Counting(Context &context, const Skeleton &skeleton)
      : context_(context), launch_(skeleton.launch), skeleton_(skeleton) {
    for (const Feature &feature : skeleton.parts.features) terms_.push_back(feature.clamped());
    guessBlock();
    std::vector<Term> inputs = skeleton.parts.inputs();
    std::erase_if(inputs, [&](Term input) { return start_.values(input).has_value(); });
    Term all = context.terms().constant(0);
    for (const Term input : inputs) {
      // The groups that run together would all get one value.
      isSound_ &= !input.has(trait::Group) || skeleton.reach == Skeleton::Reach::Group;
      const Int low = std::clamp<Int>(0, input.range().low, input.range().high);
      axes_.push_back({input, low, input.range().high, low});
      all = bitXor(all, input);
    }
    TermMap<Term> loaded;
    for (const Term input : inputs)
      if (input.op() == Op::Apply)
        loaded[input] = context.terms().symbol("loaded", input.range(), 0);
    allowed_ = relatedPart(both(launch_.facts, launch_.hostGuard), all);
    for (unsigned axis = 0; axis < 3; ++axis) {
      const Term id = launch_.groupId[axis];
      const Int step =
          skeleton.reach == Skeleton::Reach::Cluster ? launch_.clusterSize[axis].value() : 1;
      start_.span[axis] = step;
      const auto isUsed = [&](Term feature) {
        feature = substitute(feature, loaded);
        return contains(feature, id) && substitute(feature, {{id, id + step}}) != feature;
      };
      if (skeleton.reach != Skeleton::Reach::Grid && !id.isConstant() &&
          std::ranges::any_of(terms_, isUsed))
        axes_.push_back({id, 0, id.range().high / step, 0, int(axis)});
    }
  }

  Cases run() {
    if (start_.items() < 1 || start_.items() > MaxGroupSize || !isSound_) return {};
    count();
    for (bool grows = true; grows && !isComplete();) {
      grows = false;
      for (Axis &axis : axes_) {
        if (axis.isStuck || axis.bound == axis.high || axis.bound >= MaxBound) continue;
        const Int before =
            std::exchange(axis.bound, std::min(std::max<Int>(2 * axis.bound, 1), axis.high));
        axis.isStuck = !count();
        if (axis.isStuck) axis.bound = before;
        grows |= !axis.isStuck;
      }
    }
    if (isComplete()) return std::move(result_);
    const bool hasOneInput = axes_.size() == 1 && axes_[0].input.has(trait::Input);
    if (hasOneInput || !solveByRounds()) noteBounds();
    if (!result_.bounds.empty() || !result_.boundedLoops.empty()) addExtras();
    return std::move(result_);
  }

private:
  struct Axis {
    Term input;
    Int low, high, bound;
    /// Along which the input is the group's id, counted in clusters; otherwise negative.
    int ofGrid = -1;
    bool isStuck = false;
  };
  using Features = std::vector<Int>;

  /// If all work-items take the same steps, and none is counted, two warps stand for any number.
  bool fitsAnyBlock() const {
    const auto isOfBlock = [&](Term input) {
      return std::ranges::any_of(launch_.blockSize,
                                 [&](Term side) { return contains(side, input); });
    };
    return !launch_.groupSize().isConstant() && skeleton_.parts.roles.empty() &&
           std::ranges::all_of(skeleton_.syncs, isUndirected) &&
           std::ranges::none_of(skeleton_.parts.inputs(), isOfBlock);
  }

  void guessBlock() {
    if (fitsAnyBlock()) {
      start_.blockSize = {Int(2) * launch_.warpSize, 1, 1};
      return;
    }
    const Triple plausible = context_.plausibleBlockOf(launch_);
    for (unsigned axis = 0; axis < 3; ++axis) {
      const Term side = launch_.blockSize[axis];
      for (const auto &[input, value] : context_.runOf(launch_).defaults)
        if (input.op() == Op::Symbol && contains(side, input)) start_.values.set(input, value);
      if (side.op() == Op::Symbol && !start_.values(side))
        start_.values.set(side, axis == 0 && launch_.blockLimit != 0 && launch_.groupSize() == side
                                    ? launch_.blockLimit
                                    : plausible[axis]);
      start_.blockSize[axis] = start_.values(side).value_or(0);
      // Other uses of those inputs need not follow from the size alone.
      for (const Term input : symbolsOf(side))
        result_.guesses.emplace_back(input, start_.values(input).value_or(0));
    }
  }

  /// False, with nothing changed, if there are too many.
  bool count() {
    Int points = 1;
    for (const Axis &axis : axes_)
      points = std::min(points * (axis.bound - axis.low + 1), MaxPoints + 1);
    if (points > MaxPoints) return false;
    std::map<Features, Case> found;
    Case each = start_;
    Int work = 0;
    for (Int point = 0; point < points; ++point) {
      each.inputs.clear();
      Int rest = point;
      for (const Axis &axis : axes_) {
        assign(each, axis, axis.low + rest % (axis.bound - axis.low + 1));
        rest /= axis.bound - axis.low + 1;
      }
      if (const std::optional<Features> features = featuresOf(each))
        found.try_emplace(*features, each);
      work += each.groups();
      if (work > MaxPoints || found.size() > (isGrid() ? MaxGridCases : MaxCases)) return false;
    }
    result_.all.clear();
    features_.clear();
    for (auto &[features, kept] : found) {
      features_.push_back(features);
      result_.all.push_back(std::move(kept));
    }
    return true;
  }

  bool isGrid() const { return skeleton_.reach == Skeleton::Reach::Grid; }

  static void assign(Case &each, const Axis &axis, Int value) {
    if (axis.ofGrid >= 0) {
      each.origin[axis.ofGrid] = value * each.span[axis.ofGrid];
      return;
    }
    each.values.set(axis.input, value);
    each.inputs.emplace_back(axis.input, value);
  }

  /// Nothing if the launch cannot have these inputs.
  std::optional<Features> featuresOf(Case &each) const {
    for (unsigned axis = 0; axis < 3 && isGrid(); ++axis)
      each.span[axis] =
          std::clamp<Int>(each.values(launch_.gridSize[axis]).value_or(0), 0, MaxPoints);
    if (each.groups() == 0) return std::nullopt;
    Features features;
    for (Int group = 0; group < std::min(each.groups(), MaxPoints); ++group) {
      each.setGroup(launch_, group);
      if (group == 0 && each.values(allowed_) == 0) return std::nullopt;
      for (const Term feature : terms_)
        features.push_back(each.values(feature).value_or(Unbounded));
    }
    return features;
  }

  /// The condition for the inputs to give none of `known`.
  Term isNew(std::span<const Features> known) const {
    Terms &terms = context_.terms();
    Term other = allowed_;
    for (const auto &[input, value] : result_.guesses)
      other = both(other, eq(input, terms.constant(value)));
    for (const Features &features : known) {
      Term differs = terms.constant(0);
      for (std::size_t index = 0; index < features.size(); ++index)
        differs = either(differs, ne(terms_[index], terms.constant(features[index])));
      other = both(other, differs);
    }
    return other;
  }

  bool isOneGroup() const { return start_.groups() == 1 && !isGrid(); }

  /// Whether larger inputs give no other features.
  bool isComplete() {
    constexpr std::size_t MaxAsked = 10;
    return std::ranges::all_of(axes_, [](const Axis &axis) { return axis.bound == axis.high; }) ||
           (isOneGroup() && features_.size() <= MaxAsked &&
            context_.solver().refutes(isNew(features_)));
  }

  /// Adds a case for each set of features that `bound` allows. False if there may be more.
  bool addAll(Term bound, std::vector<Case> &cases, std::vector<Features> &known) {
    const auto add = [&](Case each) {
      const std::optional<Features> features = featuresOf(each);
      if (!features || each.values(bound) != 1 || std::ranges::count(known, *features) != 0)
        return false;
      known.push_back(*features);
      cases.push_back(std::move(each));
      return true;
    };
    for (const Case &counted : result_.all) add(counted);
    while (known.size() <= MaxCases) {
      const Solution found = context_.solver().solve(both(bound, isNew(known)));
      if (found.answer != Answer::Sat) return found.answer == Answer::Unsat;
      Case each = start_;
      for (const Axis &axis : axes_)
        assign(each, axis, found.witness(axis.input).value_or(axis.low));
      if (!add(std::move(each))) break;
    }
    return false;
  }

  /// False, with nothing changed, if the cases are too many even with few rounds.
  bool solveByRounds() {
    constexpr Int MinRounds = 3;
    constexpr Int MaxRounds = 16;
    if (!isOneGroup()) return false;
    std::vector<const Loop *> loops;
    for (const Loop *loop : skeleton_.loops)
      if (loop->trips.range().high > MaxRounds && !loop->trips.has(trait::Item | trait::Counter) &&
          std::ranges::count(loops, loop->trips, &Loop::trips) == 0)
        loops.push_back(loop);
    std::vector<Case> cases;
    std::vector<Features> known;
    std::size_t kept = 0;
    Int rounds = 0;
    for (; rounds <= (loops.empty() ? MinRounds : MaxRounds); ++rounds) {
      Term bound = context_.terms().constant(1);
      for (const Loop *loop : loops)
        bound = both(bound, le(loop->trips, context_.terms().constant(rounds)));
      if (!addAll(bound, cases, known)) break;
      kept = cases.size();
    }
    if (rounds <= MinRounds) return false;
    cases.resize(kept);
    known.resize(kept);
    result_.all = std::move(cases);
    result_.boundedLoops = std::move(loops);
    result_.rounds = rounds - 1;
    features_ = std::move(known);
    return true;
  }

  void noteBounds() {
    for (const Axis &axis : axes_)
      if (axis.bound < axis.high)
        result_.bounds.emplace_back(axis.ofGrid < 0 ? axis.input : launch_.gridSize[axis.ofGrid],
                                    axis.ofGrid < 0 ? axis.bound
                                                    : (axis.bound + 1) * start_.span[axis.ofGrid]);
  }

  /// A few larger cases prove nothing, but show the faults that take more rounds.
  void addExtras() {
    const bool isSingle = axes_.size() == 1 && !result_.all.empty();
    for (const Int size :
         isSingle ? std::vector{2 * axes_[0].bound + 1} : std::vector<Int>{128, 1024}) {
      Case each = start_;
      for (const Axis &axis : axes_) {
        const auto &usual = context_.runOf(launch_).defaults;
        const auto given = std::ranges::find(usual, axis.input, &std::pair<Term, Int>::first);
        assign(each, axis,
               given != usual.end() ? given->second
               : axis.ofGrid >= 0
                   ? 0
                   : std::clamp(axis.input.has(trait::Size) ? Int(3) : size, axis.low, axis.high));
      }
      const std::optional<Features> features = featuresOf(each);
      if (!features || std::ranges::count(features_, *features) != 0) continue;
      features_.push_back(*features);
      each.isExtra = true;
      result_.all.push_back(std::move(each));
    }
  }

  Context &context_;
  const Launch &launch_;
  const Skeleton &skeleton_;
  /// Those of the features.
  std::vector<Term> terms_;
  Case start_;
  std::vector<Axis> axes_;
  /// What the host and the kernel's assertions say of the inputs.
  Term allowed_;
  bool isSound_ = true;
  Cases result_;
  /// Of each case.
  std::vector<Features> features_;
};

} // namespace

Triple coordinatesOf(Int index, const Triple &sizes) {
  const auto [linear, x, y] = std::array{int(index), int(sizes[0]), int(sizes[1])};
  return {linear % x, linear / x % y, linear / x / y};
}

void Case::setGroup(const Launch &launch, Int group) {
  const Triple within = coordinatesOf(group, span);
  for (unsigned axis = 0; axis < 3; ++axis)
    if (!launch.groupId[axis].isConstant())
      values.set(launch.groupId[axis], origin[axis] + within[axis]);
}

void Case::setItem(const Launch &launch, Int item) {
  const Triple ids = coordinatesOf(item, blockSize);
  for (unsigned axis = 0; axis < 3; ++axis)
    if (!launch.localId[axis].isConstant()) values.set(launch.localId[axis], ids[axis]);
}

Cases casesOf(Context &context, const Skeleton &skeleton) {
  return Counting(context, skeleton).run();
}

} // namespace hetcheck::order
