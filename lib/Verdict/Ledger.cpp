#include "hetcheck/Verdict/Ledger.h"

#include "Names.h"
#include "Premises.h"
#include "hetcheck/Verdict/Stated.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

namespace hetcheck {
namespace {

std::string withoutSpaces(std::string_view text) {
  std::string result(text);
  std::erase(result, ' ');
  return result;
}

} // namespace

void lower(Finding &finding, std::string_view condition) {
  if (std::exchange(finding.confidence, Confidence::Possible) == Confidence::Certain)
    finding.message.append(", if ").append(condition);
}

Ledger::Ledger(Context &context, const AnalysisOptions &options)
    : context_(context), options_(options), charges_(context.program().kernels.size()) {
  for (const Launch &launch : context.program().launches)
    for (const Premise &premise : launch.premises)
      if (premise.kind == Premise::Kind::Damage)
        doubt(launch, "it is not known whether " + premise.condition);
}

void Ledger::keep(const Launch *launch, Finding finding, std::string_view reservation,
                  bool isExcused) {
  finding.confidence = reservation.empty() ? Confidence::Certain : Confidence::Possible;
  if (!reservation.empty()) finding.message.append(", ").append(reservation);
  if (launch && launch->isConjectured) lower(finding, conditionOf(Doubt::UnseenLaunch));
  finding.premises = launch ? launch->premises : premisesAt(context_.program(), finding.place);
  if (const Premise *premise = excusingPremise(finding)) lower(finding, premise->condition);
  if (launch) {
    finding.kernel = context_.program().kernels[launch->kernel].place;
    // The caller of `check` tries the other choices of a stand-in.
    if (finding.confidence == Confidence::Certain &&
        std::ranges::none_of(finding.premises, &Premise::isChoice))
      charges_[launch->kernel].isFaulty = true;
    else if (!isExcused)
      doubt(*launch, fmt::format("a possible {} at line {}", finding.check, finding.place.line));
  }
  if (!options_.checks.contains(finding.check)) return;
  if (!caller_.place.path.empty()) {
    finding.entry = caller_.place;
    finding.notes.push_back(caller_);
  }
  const auto other = std::ranges::find_if(finding.notes, &Note::isCounterpart);
  const auto [entry, isNew] = findings_.try_emplace(
      {finding.place, finding.check, other == finding.notes.end() ? Place() : other->place},
      finding);
  const auto rank = [](const Finding &each) {
    return std::pair(each.confidence, std::ranges::count_if(each.premises, &Premise::isChoice));
  };
  if (!isNew && rank(finding) < rank(entry->second)) entry->second = std::move(finding);
}

void Ledger::report(const Launch *launch, Finding finding, Doubt doubt) {
  Ruling ruling;
  ruling.add(doubt);
  keep(launch, std::move(finding), ruling.reservation, false);
}

void Ledger::report(const Launch *launch, Finding finding, const Ruling &ruling) {
  if (launch && ruling.isExcused()) {
    assume(*launch, ruling.conditions);
    if (std::ranges::all_of(ruling.conditions, [&](const Condition &condition) {
          return isStated(*launch, condition.text);
        }))
      return;
  }
  if (launch && !ruling.provision.empty()) {
    finding.notes.push_back({finding.place, std::string(ruling.provision)});
    const Kernel &kernel = context_.program().kernels[launch->kernel];
    finding.cause = fmt::format("{}:{} {}", kernel.name, kernel.place.line, ruling.provision);
  }
  if (!ruling.inputs.empty())
    finding.notes.push_back({finding.place, "shown with " + ruling.inputs});
  keep(launch, std::move(finding), ruling.reservation, ruling.isExcused());
}

void Ledger::discharge(const Launch &launch, Obligation obligation) {
  accounts_[&launch].discharged.set(static_cast<std::size_t>(obligation));
}

void Ledger::dismiss(const Launch &launch) { accounts_[&launch].discharged.set(); }

void Ledger::assume(const Launch &launch, std::span<const Condition> conditions) {
  std::vector<Condition> &own = accounts_[&launch].conditions;
  for (const Condition &condition : conditions)
    if (std::ranges::count(own, condition.text, &Condition::text) == 0) own.push_back(condition);
}

// A bound is local, so that no fault at larger inputs goes unreported for it.
void Ledger::assume(const Launch &launch, Term holds) {
  if (context_.solver().refutes(both(both(launch.facts, launch.hostGuard), negation(holds))))
    return;
  const Names names(&launch);
  std::optional<std::string> text = names.textOf(holds);
  if (const auto parts =
          holds.op() == Op::NonNegative ? summandsOf(holds.operand(0)) : std::vector<Summand>();
      !text && parts.size() == 1 && parts[0].coefficient == -1 &&
      !names.arrayOf(parts[0].monomial).empty())
    text = fmt::format("what it reads of {} is at most {}", names.arrayOf(parts[0].monomial),
                       toString(holds.operand(0).value()));
  if (!text)
    return doubt(launch, "its synchronisation was followed only for some values of the host's");
  assume(launch, std::array{Condition{holds, std::move(*text), true, holds.op() != Op::IsZero}});
}

void Ledger::limitRounds(const Launch &launch, unsigned line, Int rounds) {
  Int &lowest = charges_[launch.kernel].rounds.try_emplace(line, rounds).first->second;
  lowest = std::min(lowest, rounds);
}

void Ledger::doubt(const Launch &launch, std::string reason) {
  if (std::string &first = charges_[launch.kernel].reason; first.empty()) first = std::move(reason);
}

void Ledger::leaveOpen(const Launch &launch, std::string check, const Site *first,
                       const Site *second) {
  const Place place = first ? first->place : Place();
  questions_.insert({std::move(check), context_.program().kernels[launch.kernel].place, place,
                     second ? second->place : place});
}

void Ledger::noteGap(std::string reason) {
  if (std::ranges::count(gaps_, reason) == 0) gaps_.push_back(std::move(reason));
}

Term Ledger::assumed(const Launch &launch) const {
  Term all = context_.terms().constant(1);
  if (const auto account = accounts_.find(&launch); account != accounts_.end())
    for (const Condition &condition : account->second.conditions)
      if (!condition.isLocal) all = both(all, condition.holds);
  return all;
}

bool Ledger::mayBeProved(const Launch &launch) const {
  return !charges_[launch.kernel].isFaulty && charges_[launch.kernel].reason.empty();
}

bool Ledger::isStated(const Launch &launch, std::string_view condition) {
  const std::string wanted = withoutSpaces(condition);
  charges_[launch.kernel].understood.insert(wanted);
  return std::ranges::count(statedFor(context_.program().kernels[launch.kernel], options_), wanted,
                            withoutSpaces) != 0;
}

std::string Ledger::reasonFor(std::size_t kernel, const KernelVerdict &verdict) const {
  const Charges &charges = charges_[kernel];
  if (verdict.provedIf.empty()) return charges.isFaulty ? "" : charges.reason;
  std::string reason = fmt::format("proved if {}", fmt::join(verdict.provedIf, ", and "));
  for (const std::string &text : statedFor(context_.program().kernels[kernel], options_))
    if (!charges.understood.contains(withoutSpaces(text)))
      reason += fmt::format("; the stated condition '{}' means nothing here", text);
  return reason;
}

void Ledger::close(const Launch &launch, KernelVerdict &verdict) {
  Account &account = accounts_[&launch];
  if (!account.discharged.all()) doubt(launch, "reached the limit of solver work");
  verdict.hasStandInArguments |= std::ranges::any_of(launch.premises, &Premise::isTemplateArgument);
  if (!mayBeProved(launch)) return;
  for (const std::string &text : statedFor(context_.program().kernels[launch.kernel], options_))
    if (isExpression(text, launch)) charges_[launch.kernel].understood.insert(withoutSpaces(text));
  const Term all = assumed(launch);
  const Term given = both(launch.facts, relatedPart(launch.hostGuard, all));
  if (!all.is(1) && context_.solver().decide(both(all, given)) != Answer::Sat)
    return doubt(launch, "the conditions that excuse its possible faults may not hold together");

  std::vector<std::string> texts;
  for (std::size_t index = account.conditions.size(); index-- > 0;) {
    const auto position = account.conditions.begin() + static_cast<std::ptrdiff_t>(index);
    const Condition condition = std::move(*position);
    const auto next = account.conditions.erase(position);
    if (!condition.isLocal &&
        context_.solver().refutes(both(both(assumed(launch), given), negation(condition.holds))))
      continue;
    account.conditions.insert(next, condition);
    texts.insert(texts.begin(), condition.text);
  }
  for (const auto &[line, rounds] : charges_[launch.kernel].rounds)
    texts.push_back(
        fmt::format("its loop at line {} has at most {} rounds", line, toString(rounds)));
  for (const Premise &premise : launch.premises)
    if (premise.isInvention()) texts.push_back(premise.condition);
  for (std::string &text : texts)
    if (!isStated(launch, text) && std::ranges::count(verdict.provedIf, text) == 0)
      verdict.provedIf.push_back(std::move(text));
}

Analysis Ledger::finish() {
  const Program &program = context_.program();
  std::vector<KernelVerdict> verdicts;
  for (const Kernel &kernel : program.kernels)
    verdicts.push_back(
        {kernel.name, kernel.place, KernelStatus::NotAnalysed,
         kernel.whyNotAnalysed.empty() ? "no launch of it was reached" : kernel.whyNotAnalysed});
  for (const Launch &launch : program.launches) {
    verdicts[launch.kernel].status = KernelStatus::Inconclusive;
    close(launch, verdicts[launch.kernel]);
  }
  Analysis analysis;
  for (std::size_t index = 0; index < verdicts.size(); ++index) {
    KernelVerdict &verdict = verdicts[index];
    const Charges &charges = charges_[index];
    if (verdict.status == KernelStatus::Inconclusive) {
      if (charges.isFaulty || !charges.reason.empty()) verdict.provedIf.clear();
      verdict.reason = reasonFor(index, verdict);
      if (verdict.reason.empty())
        verdict.status = charges.isFaulty ? KernelStatus::Faulty : KernelStatus::Proved;
    }
    if (!program.kernels[index].isHelper) analysis.kernels.push_back(std::move(verdict));
  }
  for (auto &[key, finding] : findings_) analysis.findings.push_back(std::move(finding));
  analysis.questions.assign(questions_.begin(), questions_.end());
  analysis.gaps = program.gaps;
  analysis.gaps.insert(analysis.gaps.end(), gaps_.begin(), gaps_.end());
  analysis.parseErrors = program.parseErrors;
  return analysis;
}

} // namespace hetcheck
