#include "hetcheck/Verdict/Samples.h"

#include <algorithm>

namespace hetcheck::axes {
namespace {

constexpr std::array<Int, 24> Primes{37, 41, 43,  47,  53,  59,  61,  67,  71,  73,  79,  83,
                                     89, 97, 101, 103, 107, 109, 113, 127, 131, 137, 139, 149};
/// Makes the samples multiples of the usual tiles.
constexpr Int Tile = 64;
/// So many groups that the kernel's guards, not the grid, bound its indices.
constexpr Int AmpleGrid = Int(1) << 24;

Start startWith(Pins pins, std::span<const Term> terms) {
  Start start{std::move(pins)};
  Substitution apply(start.pins);
  for (const Term term : terms)
    if (term && term.has(trait::Parameter))
      for (const Term symbol : symbolsOf(apply(term)))
        if (symbol.has(trait::Parameter)) start.inputs.push_back(symbol);
  std::ranges::sort(start.inputs, {}, &Term::id);
  start.inputs.erase(std::unique(start.inputs.begin(), start.inputs.end()), start.inputs.end());
  return start;
}

/// The input and its value, if `test` is an equation in that input alone with one solution.
std::optional<std::pair<Term, Int>> solutionOf(Term test) {
  if (test.op() != Op::IsZero) return std::nullopt;
  const std::vector<Term> own = symbolsOf(test);
  if (own.size() != 1 || !own[0].has(trait::Parameter)) return std::nullopt;
  const Interval range = boundsOf(own[0], test);
  if (range.low != range.high) return std::nullopt;
  return std::pair(own[0], range.low);
}

/// Takes out those that break a relation between inputs: an equation, or one that another meets.
///   if (columns < rows) tall<<<grid, block>>>(rows, columns);
void keepRelations(Term guard, std::vector<Pins> &samples) {
  for (const Term part : conjuncts(guard)) {
    if (symbolsOf(part).size() < 2) continue;
    const auto breaks = [&](const Pins &pins) { return substitute(part, pins).is(0); };
    if (part.op() == Op::IsZero || !std::ranges::all_of(samples, breaks))
      std::erase_if(samples, breaks);
  }
}

void pinFreeSizes(Context &context, const Launch &launch, Pins &pins) {
  const auto isFree = [&](Term size) {
    return size.op() == Op::Symbol && size.has(trait::Parameter) && !pins.contains(size);
  };
  Axes sides = launch.blockSize;
  for (Term &side : sides) side = substitute(side, pins);
  if (std::ranges::any_of(sides, isFree)) {
    const std::array<Int, 3> block = context.plausibleBlockOf(launch);
    for (unsigned axis = 0; axis < 3; ++axis)
      if (isFree(sides[axis])) pin(pins, sides[axis], block[axis]);
  }
  for (const Term size : launch.gridSize)
    if (isFree(size) && size.has(trait::Size)) pin(pins, size, AmpleGrid);
}

} // namespace

std::vector<Start> startsOf(const HostRun &run, Term guard, std::span<const Term> terms) {
  Pins usual;
  for (const auto &[input, value] : run.defaults)
    usual.emplace(input, input.terms().constant(value));
  std::vector<Start> starts;
  const Term count = run.isMain && !run.defaults.empty() ? run.defaults.front().first : Term();
  const bool isRefused = !usual.empty() && substitute(guard, usual).is(0);
  if (!isRefused) starts.push_back(startWith(usual, terms));
  const auto mentionsCount = [&](Term term) { return term && contains(term, count); };
  if (count && (isRefused || std::ranges::any_of(terms, mentionsCount))) {
    pin(usual, count, boundsOf(count, guard).high);
    starts.push_back(startWith(std::move(usual), terms));
  }
  return starts;
}

std::optional<Start> startInCases(const Start &start, Term guard, std::span<const Term> terms) {
  constexpr std::size_t MinCases = 3;
  std::map<std::uint32_t, std::set<Int>> cases;
  for (const Term term : terms)
    visit(term, [&](Term part) {
      if (const auto solution = solutionOf(part))
        cases[solution->first.id()].insert(solution->second);
      return part.has(trait::Parameter);
    });
  Pins pins = start.pins;
  for (const Term input : start.inputs) {
    if (cases[input.id()].size() < MinCases) continue;
    for (const Int value : cases[input.id()]) {
      pin(pins, input, value);
      if (!substitute(guard, pins).is(0)) break;
      pins.erase(input);
    }
  }
  if (pins.size() == start.pins.size()) return std::nullopt;
  return startWith(std::move(pins), terms);
}

void pin(Pins &pins, Term symbol, Int value) {
  pins[symbol] =
      symbol.terms().constant(std::clamp(value, symbol.range().low, symbol.range().high));
}

void addTo(Valuation &values, const Pins &pins) {
  for (const auto &[symbol, value] : pins)
    if (symbol.op() == Op::Symbol) values.set(symbol, value.value());
}

std::vector<Pins> unequalSamples(Context &context, const Start &start, Term guard,
                                 const Launch *launch) {
  Pins fixed = start.pins;
  if (launch) pinFreeSizes(context, *launch, fixed);
  for (const Term part : conjuncts(guard))
    if (const auto solution = solutionOf(part); solution && !fixed.contains(solution->first))
      pin(fixed, solution->first, solution->second);
  std::vector<Term> sizes;
  for (const Term input : start.inputs) {
    if (fixed.contains(input)) continue;
    if (input.range().high <= 1)
      pin(fixed, input, input.has(trait::HostLost) ? 0 : 1);
    else
      sizes.push_back(input);
  }
  std::vector<Pins> samples;
  for (int pass = 0; pass < (sizes.size() > 1 ? 2 : 1) && sizes.size() <= Primes.size(); ++pass) {
    Pins pins = fixed;
    for (std::size_t index = 0; index < sizes.size(); ++index) {
      const Int prime = Primes[pass == 0 ? index : sizes.size() - 1 - index];
      pin(pins, sizes[index], sizes[index].range().high >= prime * Tile ? prime * Tile : prime);
    }
    samples.push_back(std::move(pins));
  }
  keepRelations(guard, samples);
  return samples;
}

void addInputsNote(Finding &finding, const Pins &pins, const HostRun &run) {
  constexpr std::size_t MaxShown = 6;
  std::map<std::uint32_t, std::string> shown;
  for (const auto &[input, value] : pins)
    if (input.op() == Op::Symbol && !input.has(trait::Size) && input.range().high > 1 &&
        std::ranges::count(run.defaults, input, &std::pair<Term, Int>::first) == 0)
      shown[input.id()] = input.declaration().shownName() + " = " + toString(value.value());
  std::string text;
  for (const auto &[id, one] : shown) text += (text.empty() ? "" : ", ") + one;
  if (shown.size() > MaxShown) text = "examples for the free sizes";
  if (!text.empty()) finding.notes.push_back({finding.place, "shown with " + text});
}

} // namespace hetcheck::axes
