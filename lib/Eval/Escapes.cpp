// Finds the functions, and so the kernels, that code which was not followed can reach.
#include "hetcheck/Eval/Evaluator.h"

namespace hetcheck {
using namespace clang;

void Evaluator::noteEscape(const FunctionDecl &function) {
  noteUnfollowed(function);
  const FunctionDecl *definition = function.getDefinition();
  if (!definition || !escaped_.insert(definition).second) return;
  for (const auto &api : apis_) api->noteEscape(*definition);
  if (!isLibrary(*definition) && isRelevant(*definition)) noteSkipped(definition->getBody());
}

void Evaluator::noteSkipped(const Stmt *code) {
  if (!code || machine_.launch()) return;
  const auto *expression = dyn_cast<Expr>(code);
  if (expression && isa<DeclRefExpr, MemberExpr>(expression))
    if (const auto *function =
            dyn_cast_or_null<FunctionDecl>(expression->getReferencedDeclOfCallee()))
      noteEscape(*function);
  for (const Stmt *child : code->children()) noteSkipped(child);
}

} // namespace hetcheck
