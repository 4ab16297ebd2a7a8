#include "Evidence.h"

#include "BlockSize.h"
#include "Doubts.h"
#include "Preconditions.h"

#include <algorithm>

namespace hetcheck {
namespace {

// Free inputs are tried at these values. They are multiples of every usual tile and vector width,
// and the largest leaves room for any pitch or offset that a precondition could ask for.
constexpr Int Tiny = 4;
constexpr Int SmallestMesh = Tiny;
constexpr Int Ordinary = 4096;
constexpr Int Ragged = 4099;
constexpr Int Huge = Int(1) << 22;
constexpr Int OrdinaryGrid = 1024;
constexpr std::size_t MaxScenarios = 8;
constexpr std::uint32_t MaxBoundSize = 16;
constexpr Traits Ids = trait::Item | trait::Group;

/// The free inputs that are numbers, not switches.
std::vector<Term> inputsOf(Term term) {
  std::vector<Term> inputs;
  visit(term, [&](Term part) {
    if (!part.has(trait::Parameter)) return false;
    if (part.op() != Op::Symbol &&
        (part.op() != Op::Apply || part.has(Ids | trait::Data) || part.declaration().rule))
      return true;
    if (part.range().high > 1) inputs.push_back(part);
    return false;
  });
  return inputs;
}

/// `inputs`, and those that `term` computes with in floating point, which only their values settle.
std::vector<Term> withOperandsOfReals(std::vector<Term> inputs, Term term) {
  visit(term, [&](Term part) {
    if (part.op() != Op::Apply || !part.declaration().rule) return part.has(trait::Real);
    for (const Term input : inputsOf(part))
      if (std::ranges::count(inputs, input) == 0) inputs.push_back(input);
    return false;
  });
  return inputs;
}

bool isScaledByInput(Term symbol, Term condition) {
  bool isScaled = false;
  visit(condition, [&](Term part) {
    isScaled |= part.op() == Op::Product && part.has(trait::Parameter) && contains(part, symbol);
    return !isScaled && part.has(trait::Parameter);
  });
  return isScaled;
}

class Examination {
public:
  Examination(Context &context, const Question &question)
      : context_(context), question_(question),
        also_(question.also ? question.also : context.terms().constant(1)) {}

  Evidence run() {
    Solution first = context_.solver().solve(both(both(question_.reached, question_.fault), also_));
    evidence_.answer = first.answer;
    if (first.answer != Answer::Sat) return std::move(evidence_);
    evidence_.witness = std::move(first.witness);
    const Term whole = both(question_.reached, question_.fault);
    evidence_.assumption = whole.has(trait::Lost | trait::Real) && !question_.fault.has(trait::Data)
                               ? "values that were not followed allow it"
                               : DataAssumption;
    TermMap<Term> firstIterations;
    TermMap<Term> theseIterations;
    TermMap<Term> asWitnessed;
    for (const Term symbol : symbolsOf(whole)) {
      if (symbol.has(trait::Counter)) firstIterations.emplace(symbol, context_.terms().constant(0));
      if (symbol.has(trait::Counter))
        theseIterations.emplace(symbol, context_.terms().constant(evidence_(symbol)));
      if (symbol.has(trait::Varying))
        asWitnessed.emplace(symbol, context_.terms().constant(evidence_(symbol)));
    }
    // Much that is lost in general is known in a given iteration, or cancels for given work-items.
    bool holds = holdsWith({}, true);
    if (!holds && !firstIterations.empty()) holds = holdsWith(firstIterations, true);
    if (!holds && theseIterations != firstIterations) holds = holdsWith(theseIterations, true);
    if (!holds && (isDoubtfulFault(question_.fault) || whole.has(trait::Lost)))
      holdsWith(asWitnessed, false);
    return std::move(evidence_);
  }

private:
  /// Tries the part of the question that can be trusted, with some symbols fixed.
  bool holdsWith(const TermMap<Term> &fixed, bool helpsGuards) {
    Substitution fix(fixed);
    // Floating point on ids is not evaluated, so fixing them would only hide that it is unknown.
    Term reached = without(
        fix(without(question_.reached, helpsGuards ? comparesComputedReal : isDoubtfulOnIds)),
        isDoubtfulGuard);
    reached = both(both(reached, noCountWraps(reached)),
                   fix(loopsFromDataAreShort(question_.reached, question_.fault)));
    const Term fault =
        without(fix(without(question_.fault, comparesComputedReal)), isDoubtfulFault);
    const Term also = fix(also_);
    const Term whole = both(both(reached, fault), also);
    if (whole.is(0)) return false;
    if (fixed.empty() && whole == both(both(question_.reached, question_.fault), also_) &&
        !whole.has(trait::Parameter))
      return evidence_.confidence = Confidence::Certain, true;
    if (question_.run && !question_.run->defaults.empty()) {
      TermMap<Term> usual;
      for (const auto &[input, value] : question_.run->defaults)
        usual.emplace(input, context_.terms().constant(value));
      Substitution use(usual);
      if (use(whole) != whole && isRobust(use(reached), use(fault), use(also), fixed, usual))
        return true;
    }
    return isRobust(reached, fault, also, fixed, {});
  }

  bool isRobust(Term reached, Term fault, Term also, TermMap<Term> fixed,
                const TermMap<Term> &usual) {
    fixed.insert(usual.begin(), usual.end());
    Term whole = both(both(reached, fault), also);
    if (whole.is(0)) return false;
    if (!whole.has(trait::Parameter)) return accept(whole, fixed);
    if (context_.solver().refutes(whole)) return false;
    evidence_.assumption = "the inputs and launch sizes allow it";
    if (question_.launch) addLaunchSizes(*question_.launch, fixed);
    // `p ? p->stride : 0` guards against a null pointer; it does not ask for a stride of 0.
    for (const Term symbol : symbolsOf(fault))
      if (symbol.has(trait::Input) && symbol.declaration().name.ends_with(" != null"))
        fixed.emplace(symbol, context_.terms().constant(1));
    Substitution sizes(fixed);
    // The first solution showed that the conditions on the inputs alone can be met. Those that
    // bear on a computed size of the block say which blocks there are, and must stay.
    const std::vector<Term> before = conjuncts(substitute(both(question_.reached, also_), usual));
    reached = sizes(keepConjuncts(both(reached, also), [&](Term part) {
      return part.has(trait::Varying) || std::ranges::find(before, part) == before.end() ||
             limitsComputedBlock(part);
    }));
    fault = sizes(fault);
    whole = both(reached, fault);
    // Only an unlikely choice of inputs gives so many groups that their ids wrap around.
    for (const Term symbol : symbolsOf(fault))
      if (symbol.has(trait::Group))
        whole = both(whole, lt(symbol, context_.terms().constant(Huge)));
    whole = both(whole, noDivisionByZero(whole));
    std::vector<Term> cases;
    std::vector<Term> inFault = inputsOf(fault);
    for (const Term input : inFault)
      if (const Term listed = isListedCase(input, fault)) {
        whole = both(whole, listed);
        cases.push_back(input);
      }
    const auto isCase = [&](Term input) { return std::ranges::count(cases, input) != 0; };
    std::erase_if(inFault, isCase);
    if (inFault.size() > MaxScenarios) return false;
    std::vector<Term> pinned = question_.bounds >= Question::Bounds::Aligned
                                   ? inputsOf(whole)
                                   : withOperandsOfReals(inFault, whole);
    std::erase_if(pinned, isCase);
    for (const Term input : inputsOf(reached))
      if (input.range().high >= Ordinary && marksFarEnd(input, reached))
        whole = both(whole, le(context_.terms().constant(SmallestMesh), input));
    // A bound may be anything up to an ordinary size, so that the largest input really is that.
    if (!inFault.empty())
      for (const Term input : inputsOf(reached))
        if (std::ranges::find(pinned, input) == pinned.end() && input.range().low <= Ordinary)
          whole = both(whole, both(le(input, context_.terms().constant(Ordinary)),
                                   le(context_.terms().constant(0), input)));
    const auto scenario = [&](std::span<const Term> inputs, Int size, Term largest) {
      TermMap<Term> values;
      for (const Term input : inputs) {
        const Int value = input == largest                      ? Huge
                          : size == Ordinary && isRagged(input) ? Ragged
                                                                : size;
        values.emplace(input, context_.terms().constant(
                                  std::clamp(value, input.range().low, input.range().high)));
      }
      return values;
    };
    const TermMap<Term> shown = scenario(pinned, Ordinary, {});
    Term all = substitute(whole, shown);
    const auto add = [&](Term query, TermMap<Term> values) {
      // The same work-items must meet. They may do so in other iterations, unless those are rows.
      for (const Term symbol : symbolsOf(whole))
        if (symbol.has(trait::Counter) && !isScaledByInput(symbol, fault))
          values.emplace(symbol, context_.terms().symbol(symbol.declaration().name, symbol.range(),
                                                         trait::Counter));
      all = both(all, substitute(query, values));
    };
    for (const Term input : inFault) add(whole, scenario(pinned, Ordinary, input));
    if (question_.bounds == Question::Bounds::AlsoTiny && inFault.empty() &&
        question_.fault.has(trait::Group | trait::Counter)) {
      // Only the kernel's own bounds on a loop or a global id are in question, not the host's.
      const Term bounds = keepConjuncts(whole, [](Term part) {
        return (part.has(trait::Item) || !part.has(trait::Group)) && part.size() < MaxBoundSize;
      });
      add(bounds, scenario(inputsOf(bounds), Tiny, {}));
    }
    fixed.insert(shown.begin(), shown.end());
    return accept(all, fixed);
  }

  bool limitsComputedBlock(Term condition) const {
    return question_.launch && std::ranges::any_of(question_.launch->blockSize, [&](Term size) {
             return size.op() != Op::Symbol &&
                    std::ranges::any_of(symbolsOf(size),
                                        [&](Term input) { return contains(condition, input); });
           });
  }

  bool isRagged(Term input) const {
    // A test of a global id would be pointless if the bound were always a multiple of the group.
    if (question_.bounds == Question::Bounds::Ragged) {
      bool isBound = false;
      visit(question_.reached, [&](Term part) {
        isBound |= part.op() == Op::NonNegative && part.has(trait::Item) &&
                   part.has(trait::Group) && linearIn(part.operand(0), input) &&
                   linearIn(part.operand(0), input)->slope.isConstant() && contains(part, input);
        return part.op() == Op::And || part.op() == Op::Or;
      });
      if (isBound) return true;
    }
    return question_.bounds >= Question::Bounds::Round && question_.launch &&
           question_.launch->site &&
           std::ranges::any_of(question_.launch->gridSize,
                               [&](Term size) { return contains(size, input); });
  }

  /// A lost value that a size is computed from may be the width of a warp, and no more. If the host
  /// refuses that, it is one that gives the size `wanted`.
  TermMap<Term> lostValuesFor(const Launch &launch, Term size, Term wanted) {
    TermMap<Term> values;
    for (const Term input : inputsOf(size))
      if (input.has(trait::HostLost))
        values.emplace(input, context_.terms().constant(launch.warpSize));
    if (values.empty()) return values;
    const Term accepted = relatedPart(launch.hostGuard, size);
    if (!context_.solver().refutes(substitute(accepted, values))) return values;
    const Solution solution = context_.solver().solve(both(accepted, eq(size, wanted)));
    if (solution.answer == Answer::Sat)
      for (auto &[input, value] : values)
        value = context_.terms().constant(solution.witness(input).value_or(launch.warpSize));
    return values;
  }

  void addLaunchSizes(const Launch &launch, TermMap<Term> &fixed) {
    const std::array<Int, 3> block = plausibleBlockSize(launch, context_.program().objects);
    for (unsigned axis = 0; axis < 3; ++axis) {
      const Term size = launch.blockSize[axis];
      const Term value = context_.terms().constant(
          question_.inAnyBlock ? std::min<Int>(block[axis], 2) : block[axis]);
      if (size.op() != Op::Symbol && !question_.inAnyBlock)
        fixed.merge(lostValuesFor(launch, size, value));
      if (size.op() == Op::Symbol && size.has(trait::Parameter))
        fixed.emplace(size,
                      context_.solver().refutes(both(
                          both(launch.facts, relatedPart(launch.hostGuard, size)), eq(size, value)))
                          ? context_.terms().constant(evidence_(size))
                          : value);
      // Inputs that give the block's size directly cannot be as large as the others.
      if (size.op() != Op::Symbol &&
          (size.range().high > MaxGroupSize || (question_.inAnyBlock && size.has(trait::HostLost))))
        for (const Term input : inputsOf(substitute(size, fixed)))
          fixed.emplace(input, context_.terms().constant(std::clamp(
                                   value.value(), input.range().low, input.range().high)));
      // What was lost may be 1 along an axis that the kernel has no use for.
      for (const auto &[extent, id, isRead] :
           {std::tuple(size, launch.localId[axis], launch.readsLocalId[axis]),
            std::tuple(launch.gridSize[axis], launch.groupId[axis], launch.readsGroupId[axis])})
        if (!isRead && extent.has(trait::HostLost) && !id.isConstant())
          for (const Term each : {id, context_.twinOf(id)})
            fixed.insert_or_assign(each, context_.terms().constant(0));
      if (launch.gridSize[axis].op() == Op::Symbol && launch.gridSize[axis].has(trait::Size))
        fixed.emplace(launch.gridSize[axis], context_.terms().constant(OrdinaryGrid));
    }
  }

  bool accept(Term query, const TermMap<Term> &fixed) {
    Solution solution = context_.solver().solve(query);
    if (solution.answer != Answer::Sat) return false;
    for (const Term symbol : symbolsOf(both(question_.reached, question_.fault)))
      if (!solution.witness(symbol)) solution.witness.set(symbol, evidence_(symbol));
    for (const auto &[symbol, value] : fixed)
      if (symbol.op() == Op::Symbol) solution.witness.set(symbol, value.value());
    evidence_.witness = std::move(solution.witness);
    evidence_.confidence = Confidence::Certain;
    return true;
  }

  Context &context_;
  const Question &question_;
  Term also_;
  Evidence evidence_;
};

} // namespace

Evidence examine(Context &context, const Question &question) {
  Evidence evidence = Examination(context, question).run();
  if (evidence.confidence == Confidence::Certain) evidence.assumption.clear();
  return evidence;
}

} // namespace hetcheck
