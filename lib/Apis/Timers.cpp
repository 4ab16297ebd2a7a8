#include "Timers.h"

#include <clang/AST/ParentMap.h>
#include <clang/Basic/SourceManager.h>

namespace hetcheck {
using namespace clang;
namespace {

enum class StatusUse : std::uint8_t {
  Ignored,
  Checked, ///< handed to a function or macro that gives nothing back, and stops on an error
  Other,   ///< kept or compared, so the program may be ready for a failure
};

StatusUse useOfStatus(const Call &call) {
  const FunctionDecl *function = call.api.currentFunction();
  if (!function || !function->hasBody() || !call.expression) return StatusUse::Other;
  const ParentMap parents(function->getBody());
  const SourceManager &sources = call.api.context().getSourceManager();
  const auto macroOf = [&](const Stmt *part) {
    return part->getBeginLoc().isMacroID() && part->getEndLoc().isMacroID()
               ? sources.getExpansionLoc(part->getEndLoc())
               : SourceLocation();
  };
  const Stmt *user = parents.getParentIgnoreParenCasts(call.expression);
  if (!user) return StatusUse::Other;
  const SourceLocation last = call.expression->getEndLoc();
  if (sources.isMacroArgExpansion(last) &&
      sources.isAtEndOfImmediateMacroExpansion(last.getLocWithOffset(1))) {
    while (user && macroOf(user) == macroOf(call.expression)) user = parents.getParent(user);
  } else if (isa<CallExpr>(user)) {
    user = parents.getParentIgnoreParenCasts(user);
  } else {
    return isa<CompoundStmt>(user) ? StatusUse::Ignored : StatusUse::Other;
  }
  return isa_and_present<CompoundStmt>(user) ? StatusUse::Checked : StatusUse::Other;
}

} // namespace

void readTimes(Call &call, const std::string &name, std::span<const Term> events) {
  const StatusUse use = useOfStatus(call);
  Wait wait{.name = name, .kind = Wait::Kind::Events, .isPromised = false};
  // A program that looks at the status goes on only if the events were complete.
  if (use != StatusUse::Ignored) wait.handles.assign(events.begin(), events.end());
  if (use != StatusUse::Other) wait.timed.assign(events.begin(), events.end());
  call.api.emit(std::move(wait));
}

} // namespace hetcheck
