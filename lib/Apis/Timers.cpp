#include "Timers.h"

#include <clang/AST/ParentMap.h>
#include <clang/Basic/SourceManager.h>

namespace hetcheck {
using namespace clang;
namespace {

enum class StatusUse : std::uint8_t {
  Ignored,
  Checked, ///< handed to a function or macro, which is how programs stop on an error
  Other,   ///< kept or compared, so the program may be ready for a failure
};

StatusUse useOfStatus(const Call &call) {
  const FunctionDecl *function = call.evaluator.currentFunction();
  if (!function || !function->hasBody() || !call.expression) return StatusUse::Other;
  const Stmt *parent = ParentMap(function->getBody()).getParentIgnoreParenCasts(call.expression);
  if (isa_and_present<CompoundStmt>(parent)) return StatusUse::Ignored;
  const SourceManager &sources = call.evaluator.context().getSourceManager();
  const SourceLocation last = call.expression->getEndLoc();
  const bool endsMacroArgument = sources.isMacroArgExpansion(last) &&
                                 sources.isAtEndOfImmediateMacroExpansion(last.getLocWithOffset(1));
  return endsMacroArgument || isa_and_present<CallExpr>(parent) ? StatusUse::Checked
                                                                : StatusUse::Other;
}

} // namespace

void readTimes(Call &call, const std::string &name, std::span<const Term> events) {
  const StatusUse use = useOfStatus(call);
  Wait wait{.name = name, .kind = Wait::Kind::Events, .isPromised = false};
  // A program that looks at the status goes on only if the events were complete.
  if (use != StatusUse::Ignored) wait.handles.assign(events.begin(), events.end());
  if (use != StatusUse::Other) wait.timed.assign(events.begin(), events.end());
  call.evaluator.emit(std::move(wait));
}

} // namespace hetcheck
