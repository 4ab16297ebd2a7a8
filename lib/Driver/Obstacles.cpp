#include "Obstacles.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace hetcheck {
namespace {

using Kind = Obstacle::Kind;
using llvm::StringRef;

std::string quotedIn(StringRef message) {
  return message.split('\'').second.split('\'').first.str();
}

/// A missing header explains most other errors of its file.
Obstacle causeOfErrors(const Reading &reading, const Premise *invention) {
  const Parsed &parsed = reading.parsed;
  const auto errors = llvm::concat<const ParseError>(parsed.errors, parsed.mendedErrors);
  for (const ParseError &error : errors)
    if (StringRef(error.message).contains("file not found"))
      return {Kind::Header, quotedIn(error.message)};
  const auto isName = [](StringRef name) {
    return !name.empty() &&
           llvm::all_of(name, [](char byte) { return llvm::isAlnum(byte) || byte == '_'; });
  };
  if (invention && invention->kind != Premise::Kind::Damage && isName(invention->key))
    return {Kind::Name, invention->key};
  for (const ParseError &error : errors)
    if (error.isAbsence && isName(quotedIn(error.message)))
      return {Kind::Name, quotedIn(error.message)};
  return {Kind::Syntax, llvm::sys::path::filename(parsed.command.file).str()};
}

Obstacle obstacleOf(const Reading &reading, const KernelVerdict &kernel) {
  const StringRef reason = kernel.reason;
  const auto known = reading.kernels.find(kernel.place);
  const KernelFacts facts = known == reading.kernels.end() ? KernelFacts() : known->second;
  const bool isUnread = kernel.status == KernelStatus::NotAnalysed;
  for (const RemovedCode &code : reading.removed)
    if (std::ranges::count(code.kernels, kernel.place, &KernelVerdict::place) != 0
            ? known == reading.kernels.end() && reason.contains("preprocessor")
            : facts.removed.contains(code.key) && (isUnread || reason.contains("configurations")))
      return {Kind::Removed, code.admittedBy ? code.admittedBy->describe() : ""};
  if (reason.contains("build options")) return {Kind::Removed};

  const auto invention = llvm::find_if(facts.premises, [](const Premise &premise) {
    return premise.isInvention() && !premise.isTemplateArgument;
  });
  const bool hasErrors = !reading.parsed.errors.empty() || !reading.parsed.mendedErrors.empty();
  if (invention != facts.premises.end()) return causeOfErrors(reading, &*invention);
  if (hasErrors && (isUnread || reason.contains("parse error")))
    return causeOfErrors(reading, nullptr);
  if (isUnread ? reason.contains("instance") : kernel.hasStandInArguments) return {Kind::Instance};
  if (!kernel.provedIf.empty()) return {Kind::Condition};
  if (reason.starts_with("a call of") && reason.ends_with("not understood"))
    return {Kind::Call, quotedIn(reason)};
  if (llvm::any_of(reading.analysis.findings,
                   [&](const Finding &each) { return each.kernel == kernel.place; }))
    return {Kind::Possible};
  return {isUnread || facts.hasVisibleLaunch ? Kind::Limit : Kind::Launch};
}

} // namespace

void addObstacles(Reading &reading) {
  for (KernelVerdict &kernel : reading.analysis.kernels)
    if (kernel.status == KernelStatus::Inconclusive || kernel.status == KernelStatus::NotAnalysed)
      kernel.obstacle = obstacleOf(reading, kernel);
}

} // namespace hetcheck
