// reversed-axes: a range, id or extent of one axis is used for another.
#include "Common/Mappers.h"
#include "Common/Wording.h"
#include "Crossings.h"
#include "EachCheck.h"

#include <algorithm>

namespace hetcheck {
namespace axes {

SampledLaunch::SampledLaunch(CheckContext &context, const Launch &launch, const Pins &pins)
    : context_(context), launch_(launch), pins_(pins), apply_(pins),
      facts_(both(launch.facts, keepConjuncts(launch.hostGuard, [](Term test) {
                    return test.has(trait::Counter) && !test.has(trait::HostLost | trait::Real);
                  }))) {
  using Kind = Operation::Kind;
  for (const Operation &operation : launch.operations) {
    if (operation.kind != Kind::Less && operation.kind != Kind::LessEqual) continue;
    const Term left = apply_(operation.left);
    const Term right = apply_(operation.right);
    // `n <= i` is the test for leaving, and so bounds `i` as `i < n` does.
    if (right.isConstant() && !left.isConstant())
      bounds_.push_back({left, right.value() + (operation.kind == Kind::LessEqual), &operation});
    else if (left.isConstant() && !right.isConstant())
      bounds_.push_back({right, left.value() + (operation.kind == Kind::Less), &operation});
  }
}

Term SampledLaunch::globalId(unsigned axis) {
  return apply_(launch_.groupId[axis] * launch_.blockSize[axis] + launch_.localId[axis]);
}

Finding SampledLaunch::findingAt(const Site *site, std::string message) {
  Finding finding = findingOf("reversed-axes", site->place, std::move(message));
  addCallChain(finding, site);
  return finding;
}

void SampledLaunch::addLaunchNote(Finding &finding) const {
  Valuation values;
  if (launch_.site) addTo(values, pins_);
  hetcheck::addLaunchNote(finding, context_.program(), launch_, values);
  addInputsNote(finding, pins_, context_.runOf(launch_));
}

std::string axisName(const Launch &launch, unsigned axis) {
  return std::string(launch.words->axes[launch.dimensionOf(axis)]);
}

} // namespace axes

namespace {

/// Solver work for one file; about two seconds.
constexpr std::uint64_t MaxWork = 2'000'000;

/// All that the searches look at.
std::vector<Term> termsOf(CheckContext &context, const Launch &launch) {
  std::vector<Term> terms{launch.facts};
  for (const Axes &sizes : {launch.blockSize, launch.gridSize})
    terms.insert(terms.end(), sizes.begin(), sizes.end());
  for (const Operation &operation : launch.operations)
    terms.insert(terms.end(), {operation.left, operation.right});
  for (const Indexing &indexing : launch.indexings) {
    terms.insert(terms.end(), indexing.indices.begin(), indexing.indices.end());
    terms.insert(terms.end(), indexing.extents.begin(), indexing.extents.end());
  }
  for (const Access &access : launch.accesses)
    terms.insert(terms.end(), {access.offset, access.guard, context.object(access.object).size});
  std::erase(terms, Term());
  std::ranges::sort(terms, {}, &Term::id);
  terms.erase(std::unique(terms.begin(), terms.end()), terms.end());
  return terms;
}

std::optional<Finding> search(CheckContext &context, const HostRun &run, const Launch &launch,
                              std::span<const Term> terms) {
  if (std::optional<Finding> finding = axes::findCrossedTables(launch)) return finding;
  for (const axes::Start &start : axes::startsOf(run, launch.hostGuard, terms)) {
    const Term guard = both(launch.hostGuard, launch.facts);
    for (const Pins &pins : axes::unequalSamples(context, start, guard, &launch)) {
      axes::SampledLaunch sample(context, launch, pins);
      for (const auto find : {axes::findCrossedGuards, axes::findIdleAxis, axes::findCrossedSplit,
                              axes::findCrossedSubscripts, axes::findCrossedStrides})
        if (std::optional<Finding> finding = find(sample)) return finding;
    }
  }
  return std::nullopt;
}

} // namespace

void checkReversedAxes(CheckContext &context) {
  if (!context.isEnabled("reversed-axes")) return;
  const std::uint64_t start = context.solver().work();
  std::map<std::vector<std::uint32_t>, std::optional<Finding>> results;
  for (const HostRun &run : context.program().runs)
    for (std::size_t index = run.firstLaunch; index < run.endLaunch; ++index) {
      const Launch &launch = context.program().launches[index];
      std::vector<std::uint32_t> key = context.keyOf(launch);
      key.push_back(launch.site ? launch.site->place.line : 0);
      const auto [entry, isNew] = results.try_emplace(std::move(key));
      std::optional<Finding> &finding = entry->second;
      if (isNew && context.solver().work() - start < MaxWork)
        finding = search(context, run, launch, termsOf(context, launch));
      else if (isNew)
        context.ledger().noteGap("the search for reversed axes reached its limit of work");
      if (!finding || context.solver().refutes(launch.hostGuard)) continue;
      context.explain(launch);
      context.ledger().report(&launch, *finding);
    }
  axes::checkMappers(context, axes::MapperFault::Crossed);
}

} // namespace hetcheck
