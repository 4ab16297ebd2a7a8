#include "Sampler.h"

#include "Choices.h"
#include "Excuses.h"
#include "Unknowns.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace hetcheck {
namespace {

// These are multiples of every usual tile, and the largest leaves room for any pitch or offset that
// a precondition could ask for. A fault that no proof depends on is shown at a size that is easier
// to read.
constexpr Int Ordinary = 4096;
constexpr Int Modest = 256;
constexpr Int Large = Int(1) << 22;
constexpr Int LargeAllocation = Int(1) << 30;
constexpr Int Small = 4;
constexpr std::size_t MaxSizes = 16;
/// Solver work for one fault; about half a second.
constexpr std::uint64_t MaxWork = 500'000;

bool isScaledByInput(Term symbol, Term condition) {
  bool isScaled = false;
  visit(condition, [&](Term part) {
    isScaled |= part.op() == Op::Product && part.has(trait::Parameter) && contains(part, symbol);
    return !isScaled && part.has(trait::Parameter);
  });
  return isScaled;
}

/// Whether `size` says how long a loop in `condition` runs. A long one could not be worked out.
bool countsIterations(Term size, Term condition) {
  bool isCount = false;
  visit(condition, [&](Term part) {
    isCount |= part.op() == Op::Iterate && contains(part.operands().back(), size);
    return !isCount && part.has(size.traits());
  });
  return isCount;
}

class Sampler {
public:
  Sampler(Context &context, const Fault &fault, Term query, const Names &names)
      : context_(context), fault_(fault), names_(names), query_(query),
        choices_(context, fault, query), level_(fault.isObligation ? Ordinary : Modest),
        large_(fault.isObligation ? Large : LargeAllocation),
        workLimit_(context.solver().work() + MaxWork) {
    result_.solution.answer = Answer::Unsat;
  }

  Sampling ordinary() {
    if (const std::optional<Pins> pins = choices_.complete({}, level_))
      result_ = {context_.solver().solve(substitute(query_, *pins)), *pins};
    return std::move(result_);
  }

  Sampling all() {
    const std::vector<Term> &sizes = choices_.sizes();
    result_.isOpen = sizes.size() > MaxSizes;
    const bool failsAtUsualSizes = attempt(choices_.complete({}, level_), sizes) == Outcome::Faulty;
    tryBlocks();
    if (!failsAtUsualSizes) tryBlocksBesideSample();
    tryAxes();
    if (sizes.size() > 1)
      fromSmall([&](Int level) { return choices_.complete({}, level); }, sizes, Small);
    for (const Term &size : sizes) {
      const bool isFlag = size.range().high <= 1;
      fromSmall([&](Int level) { return choices_.with(size, level, level_); }, {&size, 1},
                isFlag                  ? 0
                : size.has(trait::Size) ? 2
                                        : Small);
      if (isFlag || isSettled()) continue;
      tryCases(size);
      if (!countsIterations(size, query_)) tryLarge(size);
      // Filters and nested grids have odd sizes.
      attempt(choices_.with(size, level_ + 1, level_), {&size, 1});
    }
    tryLeastValues();
    tryLostValues();
    tryLostAsGroupSize();
    tryLostCounts();

    tryAllStrides();
    return std::move(result_);
  }

private:
  enum class Outcome : std::uint8_t { Faulty, Dead, Settled };

  bool isSettled() const { return result_.isOpen || !result_.excuse.empty(); }

  /// Code is not written to be dead, so it passes the tests of a common ticket or lost value.
  ///   if (ticket != gridDim.x - 1) return;
  Term queryAt(const Pins &pins) const {
    const std::vector<Term> given = conjuncts(substitute(fault_.alive, pins));
    const Term accepted = keepConjuncts(substitute(choices_.accepted(), pins),
                                        [](Term part) { return forAnyLostValue(part) == part; });
    return keepConjuncts(both(substitute(query_, pins), accepted), [&](Term part) {
      const bool isCommon = part.has(trait::Lost | trait::Ticket)
                                ? !part.has(fault_.ids | trait::Counter)
                                : part.has(trait::HostLost) && !part.has(trait::Varying);
      return !isCommon || std::ranges::count(given, part) == 0;
    });
  }

  /// What is dead under `beside` too need not be alive.
  bool isAlive(const Pins &pins, const Pins &beside) {
    Substitution apply(pins);
    Solver &solver = context_.solver();
    const auto isDead = [&](Term part) { return solver.decide(apply(part)) == Answer::Unsat; };
    return !isDead(both(fault_.alive, choices_.accepted())) &&
           std::ranges::none_of(fault_.alsoAlive, [&](Term part) {
             return isDead(part) && solver.decide(substitute(part, beside)) != Answer::Unsat;
           });
  }

  std::string describe(const Pins &pins, std::span<const Term> subjects) const {
    constexpr std::size_t MaxNamed = 3;
    std::vector<std::string> parts;
    for (const Term subject : subjects) {
      const Term value = substitute(subject, pins);
      if (const auto name = names_.textOf(subject); name && value.isConstant() && value != subject)
        parts.push_back(fmt::format("{} is {}", *name, toString(value.value())));
    }
    return parts.empty() || parts.size() > MaxNamed ? "the sizes suit the code"
                                                    : fmt::format("{}", fmt::join(parts, " and "));
  }

  /// `subjects` are what the choice is about.
  Outcome attempt(const std::optional<Pins> &pins, std::span<const Term> subjects,
                  const Pins &beside = {}) {
    result_.isOpen |= context_.solver().work() > workLimit_;
    if (isSettled()) return Outcome::Settled;
    if (!pins) return Outcome::Dead;
    const Term query = queryAt(*pins);
    const Term strict = forAnyLostValue(query);
    const Answer answer = context_.solver().decide(strict);
    if (answer == Answer::Sat) {
      if (result_.solution.answer != Answer::Sat)
        result_ = {context_.solver().solve(strict), *pins};
      return Outcome::Faulty;
    }
    if (!isAlive(*pins, beside)) return Outcome::Dead;
    if (answer == Answer::Unknown || strict != query)
      result_.isOpen = true;
    else
      result_.excuse = describe(*pins, subjects);
    return Outcome::Settled;
  }

  /// Tries the smallest level at which the code is alive.
  void fromSmall(const std::function<std::optional<Pins>(Int)> &choose,
                 std::span<const Term> subjects, Int level) {
    while (level < level_ && !isSettled() && attempt(choose(level), subjects) == Outcome::Dead)
      level = std::max<Int>(2 * level, 1);
  }

  /// A size that the program or the device limits can be ample only beside small others.
  ///   void blur(int width, int rows, size_t bytes) {
  ///     kernel<<<grid, block, bytes>>>(width, rows); }        // fills `width * rows` of them
  void tryLarge(const Term &size) {
    attempt(choices_.with(size, large_, level_), {&size, 1});
    const bool isLimited = size.range().high < large_ || contains(fault_.alive, size);
    if (isLimited && !fault_.isObligation && contains(fault_.bad, size))
      fromSmall([&](Int level) { return choices_.with(size, large_, level); }, {&size, 1}, Small);
  }

  /// One input at a time, and then all.
  void tryLeastValues() {
    Pins all;
    for (const Term &input : choices_.sizes()) {
      const auto least = fault_.leastValues.find(input);
      if (least == fault_.leastValues.end() || isSettled()) continue;
      all[input] = context_.terms().constant(least->second);
      attempt(choices_.with(input, least->second, level_), {&input, 1});
    }
    if (all.size() > 1 && !isSettled())
      attempt(choices_.complete(std::move(all), level_), choices_.sizes());
  }

  /// What the host lost, or nothing declares, need be no size: it may be 0, 1, or any number that
  /// it is tested for.
  ///   out[threadIdx.x / SHARE] = value;
  void tryLostValues() {
    for (const Term &lost : sizesPlacing(fault_, fault_.bad)) {
      const bool isLost =
          lost.has(trait::HostLost) || (lost.op() == Op::Symbol && lost.has(trait::Lost));
      if (!isLost || std::ranges::count(choices_.sizes(), lost) == 0) continue;
      std::set<Int> values = casesOf(lost, fault_.bad).values;
      values.insert({0, 1});
      for (const Int value : values)
        if (!isSettled()) attempt(choices_.with(lost, value, level_), {&lost, 1});
    }
  }

  /// Nor need it be ragged: it may be just what fills a group.
  ///   if (i >= plan.count()) return;   __syncthreads();
  void tryLostAsGroupSize() {
    const Term group = fault_.launch ? fault_.launch->groupSize() : Term();
    if (!group || !group.isConstant() || !fault_.run->isMain) return;
    for (const Term &lost : choices_.sizes())
      if (lost.has(trait::HostLost) && !isSettled())
        attempt(choices_.with(lost, group.value(), 1), {&lost, 1});
  }

  /// A count that was lost may be as small as the array that it runs over.
  ///   cudaMemcpy(&runs, counter, sizeof runs, cudaMemcpyDeviceToHost);
  ///   measure<<<runs, 1>>>(lengths);
  void tryLostCounts() {
    for (const Term &lost : fault_.isObligation ? std::vector<Term>() : choices_.sizes())
      if (lost.has(trait::HostLost) && !contains(fault_.bad, lost) && !isSettled())
        attempt(choices_.complete({{lost, context_.terms().constant(1)}}, level_), {&lost, 1});
  }

  void tryBlock(Pins given, const Pins &beside) {
    const Launch &launch = *fault_.launch;
    for (const auto &[input, value] : given)
      if (value.value() < input.range().low || value.value() > input.range().high) return;
    if (const std::optional<Pins> pins =
            isSettled() ? std::nullopt : choices_.complete(std::move(given), level_);
        pins && substitute(launch.groupSize(), *pins).range().high >= Small)
      attempt(pins, launch.blockSize, beside);
  }

  /// Each power of two along each axis, alone and with the others.
  void tryBlocks(const Pins &beside = {}) {
    const std::vector<Term> &inputs = choices_.blockInputs();
    const auto all = [&](Int value) {
      Pins pins;
      for (const Term input : inputs) pins[input] = context_.terms().constant(value);
      return pins;
    };
    for (Int value = 2; !inputs.empty() && value <= Ordinary; value *= 2) {
      tryBlock(all(value), beside);
      for (const Term input : inputs.size() > 1 ? inputs : std::vector<Term>())
        for (Pins pins : {Pins(), all(1)}) {
          pins[input] = context_.terms().constant(value);
          tryBlock(std::move(pins), beside);
        }
    }
  }

  /// The other sizes may leave a part of the code idle whatever the block, which is then no reason
  /// to pass over a block that is without the fault.
  ///   const int share = n / gridDim.x;                    // 0 where the two are alike
  ///   if (share > 0 || isLast) { tile[t] = 0;   tile[t + 256] = value; }
  void tryBlocksBesideSample() {
    if (!isSettled() && result_.solution.answer == Answer::Sat) tryBlocks(result_.pins);
  }

  /// A value that the code singles out may be the only one that it is called with.
  ///   out[(slot == 0 ? blockIdx.x : slot) * blockDim.x + threadIdx.x] = value;
  void tryCases(const Term &size) {
    for (const Int value :
         size.op() == Op::Symbol ? casesOf(size, fault_.bad).values : std::set<Int>())
      if (!isSettled() && value >= size.range().low && value <= size.range().high)
        attempt(choices_.complete({{size, context_.terms().constant(value)}}, level_), {&size, 1});
  }

  /// A block or a grid whose sizes were not seen may be wide along just one axis.
  void tryAxes() {
    if (!fault_.launch) return;
    const Launch &launch = *fault_.launch;
    for (const auto &[sizes, ids, isRead] :
         {std::tie(launch.blockSize, launch.localId, launch.readsLocalId),
          std::tie(launch.gridSize, launch.groupId, launch.readsGroupId)})
      for (unsigned wide = 0; wide < 3 && !isSettled(); ++wide) {
        Pins given;
        for (unsigned axis = 0; axis < 3; ++axis) {
          if (axis == wide || ids[axis].isConstant() || !mayBeOneWide(sizes[axis], isRead[axis]))
            continue;
          given[ids[axis]] = given[context_.twinOf(ids[axis])] = context_.terms().constant(0);
          if (sizes[axis].op() == Op::Symbol) given[sizes[axis]] = context_.terms().constant(1);
        }
        if (!given.empty() && !ids[wide].isConstant())
          attempt(choices_.complete(std::move(given), level_), sizes);
      }
  }

  /// One stride at a time can be large, where a precondition may order several. So with two or more
  /// the same work-items must have the fault, whichever is the largest.
  ///   out[batch * batchStride + row * rowStride + column] = value;
  void tryAllStrides() {
    std::vector<Term> strides = sizesPlacing(fault_, fault_.bad);
    std::erase_if(strides,
                  [&](Term size) { return std::ranges::count(choices_.sizes(), size) == 0; });
    if (isSettled() || !fault_.overlap || strides.size() < 2 ||
        result_.solution.answer != Answer::Sat)
      return;
    Term all = forAnyLostValue(queryAt(result_.pins));
    for (const Term stride : strides) {
      Pins pins = choices_.with(stride, large_, level_).value_or(result_.pins);
      // They may meet in other iterations, unless those are rows.
      for (const Term symbol : symbolsOf(query_))
        if (symbol.has(trait::Counter) && !isScaledByInput(symbol, fault_.bad))
          pins[symbol] =
              context_.terms().symbol(symbol.declaration().name, symbol.range(), trait::Counter);
      all = both(all, forAnyLostValue(queryAt(pins)));
    }
    if (Solution solution = context_.solver().solve(all); solution.answer == Answer::Sat)
      result_.solution = std::move(solution);
    else
      result_.excuse = "the strides keep the accesses apart";
  }

  Context &context_;
  const Fault &fault_;
  const Names &names_;
  Term query_;
  Choices choices_;
  Int level_, large_;
  std::uint64_t workLimit_;
  Sampling result_;
};

} // namespace

Sampling sampleEveryChoice(Context &context, const Fault &fault, Term query, const Names &names) {
  return Sampler(context, fault, query, names).all();
}

Sampling sampleOrdinaryChoice(Context &context, const Fault &fault, const Names &names) {
  return Sampler(context, fault, both(fault.reached, fault.bad), names).ordinary();
}

} // namespace hetcheck
