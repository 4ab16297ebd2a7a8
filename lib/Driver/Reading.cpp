#include "Reading.h"

#include "Timings.h"
#include "hetcheck/Apis/Apis.h"
#include "hetcheck/Checks/Checks.h"
#include "hetcheck/Eval/Evaluator.h"
#include "hetcheck/Repair/Proposals.h"
#include "hetcheck/Report/Report.h"

namespace hetcheck {
namespace {

constexpr unsigned MaxReadings = 64;
/// About a minute on a large file.
constexpr std::size_t MaxWork = 6'000'000;

bool hasKind(const Premises &premises, Premise::Kind kind) {
  return llvm::any_of(premises, [&](const Premise &premise) { return premise.kind == kind; });
}

void addLaunch(const Program &program, const Launch &launch, bool differsOnHost, Reading &reading) {
  KernelFacts &facts = reading.kernels[program.kernels[launch.kernel].place];
  facts.isEmpty &= launch.accesses.empty() && launch.barriers.empty();
  facts.differsOnDevice |= hasKind(launch.premises, Premise::Kind::DevicePass);
  facts.differsOnHost |= differsOnHost;
  facts.hasGaps |= !launch.gaps.empty();
  facts.isLost |= !launch.gaps.empty() || llvm::any_of(launch.accesses, [&](const Access &access) {
    const MemoryObject &object = program.objects[access.object];
    return object.isLost || object.isAlias || access.offset.has(trait::HostLost) ||
           access.guard.has(trait::HostLost) || launch.facts.has(trait::HostLost);
  });
  facts.hasVisibleLaunch |= launch.site != nullptr;
  facts.premises.insert(launch.premises.begin(), launch.premises.end());
  for (const Premise &premise : launch.premises)
    if (premise.kind == Premise::Kind::RemovedCode) facts.removed.insert(premise.key);
  std::string sizes;
  for (const Axes &axes : {launch.blockSize, launch.gridSize})
    for (const Term size : axes) sizes += differsOnHost ? toString(size) + "," : "";
  facts.sizes.insert(std::move(sizes));
  if (launch.groupSize().range().low > MaxGroupSize) return;
  std::set<const Site *> passed;
  for (const Barrier &barrier : launch.barriers) {
    if (!barrier.site || barrier.guard.is(0)) continue;
    facts.barriers.insert(barrier.site->place);
    if (!passed.insert(barrier.site).second || !barrier.counters.empty())
      facts.repeatedBarriers.insert(barrier.site->place);
  }
  const auto addSteps = [&](const auto &steps) {
    for (const Step &step : steps) {
      if (!step.site || step.guard.is(0)) continue;
      if (!launch.groupSize().is(1)) reading.aliveInGroup.insert(step.site->place);
      if (llvm::any_of(launch.gridSize, [](Term size) { return !size.is(1); }))
        reading.aliveInGrid.insert(step.site->place);
    }
  };
  addSteps(launch.accesses);
  addSteps(launch.barriers);
  addSteps(launch.warpOps);
  addSteps(launch.indexings);
  addSteps(launch.operations);
}

/// A kernel that exists only with a macro is not proved any the less for it.
///   #ifdef WITH_OFFLOAD
///   #pragma omp target teams distribute parallel for
void dropOwnSwitches(const Parsed &parsed, Program &program) {
  if (parsed.completion.configuration.macros.empty()) return;
  std::map<std::size_t, std::set<std::string>> switches;
  for (Launch &launch : program.launches) {
    const auto [own, isNew] = switches.try_emplace(launch.kernel);
    if (isNew) own->second = switchesAt(parsed, program.kernels[launch.kernel].place);
    std::erase_if(launch.premises, [&](const Premise &premise) {
      return premise.isChoice() && premise.otherChoices.empty() &&
             own->second.contains(premise.key);
    });
  }
}

} // namespace

KernelVerdict *Reading::verdictAt(const Place &place) {
  const auto found = std::ranges::find(analysis.kernels, place, &KernelVerdict::place);
  return found == analysis.kernels.end() ? nullptr : &*found;
}

const Finding *Reading::twinOf(const Finding &finding) const {
  const auto identityOf = [](const Finding &each) {
    const Note *other = counterpartOf(each);
    const Place second = other ? other->place : each.place;
    return std::tuple(each.check, std::min(each.place, second), std::max(each.place, second));
  };
  const auto found = std::ranges::find(analysis.findings, identityOf(finding), identityOf);
  return found == analysis.findings.end() ? nullptr : &*found;
}

Reading Reader::analyse(Parsed parsed, std::shared_ptr<SharedParse> source,
                        const KernelFilter &isWanted) {
  const std::shared_ptr<Unit> unit = parsed.unit;
  Program program;
  if (files_) files_->readAs(parsed);
  Evaluator evaluator(*unit, program, options_, files_);
  addApis(evaluator.apiContext());
  timed(Phase::Evaluate, [&] { evaluator.evaluateUnit(); });
  dropOwnSwitches(parsed, program);
  parsed.unit.reset();
  source->addInputsTo(inputs_);
  Reading reading{std::move(parsed), std::move(source)};
  reading.analysis = timed(Phase::Check, [&] {
    return check(
        program, options_, [&](const Kernel &kernel) { return isWanted(kernel.place); }, watched_,
        project_.solved);
  });
  timed(Phase::Repair, [&] {
    proposeRepairs(reading.analysis.findings, program, evaluator.units(), command_.editedFiles);
  });
  if (options_.dumpModel) reading.analysis.modelDump = toString(program);
  llvm::append_range(reading.removed, unit->removedCode());
  for (const HostRun &run : program.runs) {
    const bool differs = hasKind(run.premises, Premise::Kind::DevicePass);
    reading.differsOnHost |= differs;
    for (std::size_t index = run.firstLaunch; index < run.endLaunch; ++index) {
      const Launch &launch = program.launches[index];
      addLaunch(program, launch, differs, reading);
      reading.kernels[program.kernels[launch.kernel].place].entries.insert({run.place, run.entry});
    }
  }
  reading.called = std::move(program.called);
  reading.unfollowed = std::move(program.unfollowed);
  reading.work = reading.parsed.tokens + program.terms.size();
  (readings_++ == 0 ? firstWork_ : work_) += reading.work;
  return reading;
}

llvm::Expected<Reading> Reader::read(const BuildConfiguration &configuration,
                                     const KernelFilter &isWanted) {
  const PhaseTimer timer(Phase::Parse);
  auto source = project_.parses.get(command_, configuration, [&] { return header_; });
  if (!source) return source.takeError();
  Reading reading = analyse((*source)->parsed, *source, isWanted);
  llvm::copy_if(reading.analysis.questions, std::back_inserter(questions_),
                [&](const OpenQuestion &question) { return isWanted(question.kernel); });
  return reading;
}

std::optional<Reading> Reader::readWith(const Reading &base, const std::string &key,
                                        const std::string &choice, const KernelFilter &isWanted) {
  const PhaseTimer timer(Phase::Parse);
  std::map<std::string, std::string> choices = base.parsed.completion.choices;
  choices[key] = choice;
  std::optional<Parsed> parsed = base.source->withChoices(std::move(choices));
  if (parsed && parsed->objections <= base.parsed.objections)
    return analyse(std::move(*parsed), base.source, isWanted);
  base.source->addInputsTo(inputs_);
  ++readings_;
  work_ += parsed ? parsed->tokens : 0;
  return std::nullopt;
}

bool Reader::canAfford(const Reading &base) const {
  return readings_ < MaxReadings && work_ + base.work <= MaxWork;
}

} // namespace hetcheck
