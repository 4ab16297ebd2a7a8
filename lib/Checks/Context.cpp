#include "Context.h"

#include "Premises.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace hetcheck {

Context::Context(Program &program, const AnalysisOptions &options)
    : program_(program), options_(options), solver_(program.terms, trait::Parameter) {
  for (const Kernel &kernel : program.kernels)
    verdicts_.push_back(
        {kernel.name, kernel.place, KernelStatus::NotAnalysed,
         kernel.whyNotAnalysed.empty() ? "no launch of it was reached" : kernel.whyNotAnalysed});
  for (const Launch &launch : program.launches) {
    verdicts_[launch.kernel].status = KernelStatus::Proved;
    verdicts_[launch.kernel].reason.clear();
    verdicts_[launch.kernel].hasStandInArguments |=
        std::ranges::any_of(launch.premises, &Premise::isTemplateArgument);
  }
  for (const Launch &launch : program.launches) {
    for (const Premise &premise : launch.premises)
      if (premise.kind == Premise::Kind::Damage)
        doubt(launch, "it is not known whether " + premise.condition);
  }
}

Term Context::twinOf(Term symbol) {
  Term &twin = twins_[symbol];
  if (!twin)
    twin = terms().symbol(symbol.declaration().name + "'", symbol.range(), symbol.traits());
  return twin;
}

const HostRun &Context::runOf(const Launch &launch) const {
  for (const HostRun &run : program_.runs)
    for (std::size_t index = run.firstLaunch; index < run.endLaunch; ++index)
      if (&program_.launches[index] == &launch) return run;
  return program_.runs.back();
}

void Context::report(Finding finding) {
  if (!isEnabled(finding.check)) return;
  finding.premises = premisesAt(program_, finding.place);
  weighPremises(finding);
  keep(std::move(finding));
}

void Context::keep(Finding finding) {
  const auto other = std::ranges::find_if(finding.notes, &Note::isCounterpart);
  const auto [entry, isNew] = findings_.try_emplace(
      {finding.place, finding.check, other == finding.notes.end() ? Place() : other->place},
      finding);
  const auto rank = [](const Finding &each) {
    return std::pair(each.confidence, std::ranges::count_if(each.premises, &Premise::isChoice));
  };
  if (!isNew && rank(finding) < rank(entry->second)) entry->second = std::move(finding);
}

void Context::report(const Launch &launch, Finding finding) {
  finding.premises = launch.premises;
  finding.kernel = verdicts_[launch.kernel].place;
  weighPremises(finding);
  if (finding.confidence == Confidence::Certain &&
      std::ranges::none_of(finding.premises, &Premise::isChoice)) {
    verdicts_[launch.kernel].status = KernelStatus::Faulty;
    verdicts_[launch.kernel].reason.clear();
  } else {
    doubt(launch, "a possible " + finding.check + " at line " + std::to_string(finding.place.line));
  }
  if (isEnabled(finding.check)) keep(std::move(finding));
}

void Context::doubt(const Launch &launch, std::string reason) {
  KernelVerdict &verdict = verdicts_[launch.kernel];
  if (verdict.status != KernelStatus::Proved) return;
  verdict.status = KernelStatus::Inconclusive;
  verdict.reason = std::move(reason);
}

void Context::makeProofsConditional() {
  for (const Launch &launch : program_.launches) {
    KernelVerdict &verdict = verdicts_[launch.kernel];
    for (const Premise &premise : launch.premises)
      if (verdict.status == KernelStatus::Proved && premise.isInvention() &&
          std::ranges::count(verdict.provedIf, premise.condition) == 0)
        verdict.provedIf.push_back(premise.condition);
  }
  for (KernelVerdict &verdict : verdicts_) {
    if (verdict.provedIf.empty()) continue;
    verdict.status = KernelStatus::Inconclusive;
    verdict.reason = fmt::format("proved if {}", fmt::join(verdict.provedIf, ", and "));
  }
}

Analysis Context::finish() {
  makeProofsConditional();
  Analysis analysis;
  for (auto &[key, finding] : findings_) analysis.findings.push_back(std::move(finding));
  for (std::size_t index = 0; index < verdicts_.size(); ++index)
    if (!program_.kernels[index].isHelper) analysis.kernels.push_back(std::move(verdicts_[index]));
  analysis.gaps = program_.gaps;
  analysis.parseErrors = program_.parseErrors;
  return analysis;
}

} // namespace hetcheck
