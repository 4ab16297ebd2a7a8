#include "Context.h"

#include "Wording.h"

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
    if (!program.damaged.empty())
      doubt(launch, "the declaration of " + program.damaged + " has a parse error");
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
  if (finding.confidence == Confidence::Certain && !program_.damaged.empty())
    addAssumption(finding,
                  "the parse error in the declaration of " + program_.damaged + " does not matter");
  const auto other = std::ranges::find_if(finding.notes, &Note::isCounterpart);
  const auto [entry, isNew] = findings_.try_emplace(
      {finding.place, finding.check, other == finding.notes.end() ? Place() : other->place},
      finding);
  if (!isNew && finding.confidence < entry->second.confidence) entry->second = std::move(finding);
}

void Context::report(const Launch &launch, Finding finding) {
  if (finding.confidence == Confidence::Certain && program_.damaged.empty()) {
    verdicts_[launch.kernel].status = KernelStatus::Faulty;
    verdicts_[launch.kernel].reason.clear();
  } else {
    doubt(launch, "a possible " + finding.check + " at line " + std::to_string(finding.place.line));
  }
  report(std::move(finding));
}

void Context::doubt(const Launch &launch, std::string reason) {
  KernelVerdict &verdict = verdicts_[launch.kernel];
  if (verdict.status != KernelStatus::Proved) return;
  verdict.status = KernelStatus::Inconclusive;
  verdict.reason = std::move(reason);
}

Analysis Context::finish() {
  Analysis analysis;
  for (auto &[key, finding] : findings_) analysis.findings.push_back(std::move(finding));
  analysis.kernels = std::move(verdicts_);
  analysis.gaps = program_.gaps;
  analysis.parseErrors = program_.parseErrors;
  return analysis;
}

} // namespace hetcheck
