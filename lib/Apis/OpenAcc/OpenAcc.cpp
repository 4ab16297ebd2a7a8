// Hands each directive to its model.
#include "OpenAcc.h"

#include "Routines.h"

#include <clang/AST/DeclOpenACC.h>

namespace hetcheck {
using namespace clang;
namespace openacc {
namespace {

using directives::Directive;

bool isOffloaded(const Stmt &statement) {
  return isa<OpenACCComputeConstruct, OpenACCCombinedConstruct>(statement);
}

class OpenAcc : public Api {
public:
  explicit OpenAcc(ApiContext &api)
      : api_(api), queues_(api),
        offloads_(api, queues_, api.context().getLangOpts().OpenMPForceUSM) {
    for (const Decl *declaration : api.unit().declarations()) noteResidents(*declaration);
    addRoutines(api, queues_, offloads_);
  }

  bool execute(const Stmt &statement) override {
    const auto *source = dyn_cast<OpenACCConstructStmt>(&statement);
    if (!source) {
      if (const auto *declarations = dyn_cast<DeclStmt>(&statement)) noteLocal(*declarations);
      return isa<ForStmt>(statement) && offloads_.executeOnDevice(statement);
    }
    // Clang keeps a directive without the clauses that it could not parse.
    api_.noteParseErrors(source->getBeginLoc(), source->getEndLoc());
    if (!offloads_.executeOnDevice(statement)) api_.scoped([&] { executeOnHost(*source); });
    return true;
  }

  bool isRelevant(const Stmt &statement) override {
    return isa<OpenACCConstructStmt>(statement) &&
           !isa<OpenACCLoopConstruct, OpenACCAtomicConstruct, OpenACCCacheConstruct>(statement);
  }

  void survey(const FunctionDecl &function) override {
    if (!function.getLangOpts().OpenACC) return;
    directives::walk(function.getBody(), [&](const Stmt &statement) {
      if (isOffloaded(statement))
        offloads_.declare(directives::lower(cast<OpenACCConstructStmt>(statement)), function);
    });
  }

private:
  static directives::Expressions itemsOf(const Decl &declaration) {
    directives::Expressions items;
    if (const auto *directive = dyn_cast<OpenACCDeclareDecl>(&declaration))
      for (const OpenACCClause *clause : directive->clauses())
        if (isa<OpenACCCopyClause, OpenACCCopyInClause, OpenACCCopyOutClause, OpenACCCreateClause,
                OpenACCDeviceResidentClause>(clause))
          llvm::append_range(items, cast<OpenACCClauseWithVarList>(clause)->getVarList());
    return items;
  }

  void noteResidents(const Decl &declaration) {
    for (const Expr *item : itemsOf(declaration))
      if (const VarDecl *variable = directives::variableIn(item)) offloads_.addResident(*variable);
  }

  /// In a function, `declare` is a data region to the end of the scope. Its transfers are not
  /// followed, so no fault is certain for want of one.
  void noteLocal(const DeclStmt &statement) {
    for (const Decl *declaration : statement.decls())
      for (const Expr *item : api_.launch() ? directives::Expressions() : itemsOf(*declaration))
        api_.emit(Unfollowed{{directives::evaluateItem(api_, item).bytes.address}, false});
  }

  void executeSet(const OpenACCConstructStmt &source) {
    for (const OpenACCClause *clause : source.clauses()) {
      if (const auto *queue = dyn_cast<OpenACCDefaultAsyncClause>(clause))
        queues_.setDefaultNumber(api_.value(queue->getIntExpr()));
      if (const auto *device = dyn_cast<OpenACCDeviceNumClause>(clause))
        offloads_.setDefaultDevice(api_.value(device->getIntExpr()));
    }
  }

  void executeOnHost(const OpenACCConstructStmt &source) {
    using Kind = Directive::Kind;
    const Directive directive = directives::lower(source);
    if (isOffloaded(source)) return offloads_.executeRegions(directives::regionsOf(source));
    if (directive.kind >= Kind::Data && directive.kind <= Kind::Update)
      return offloads_.executeData(directive);
    api_.branch(directive.condition ? truth(api_.value(directive.condition)) : api_.constant(1),
                [&] {
                  if (const auto *wait = dyn_cast<OpenACCWaitConstruct>(&source))
                    queues_.execute(*wait);
                  if (isa<OpenACCSetConstruct>(source)) executeSet(source);
                });
    api_.execute(directive.body);
  }

  ApiContext &api_;
  Queues queues_;
  directives::Offloads offloads_;
};

} // namespace
} // namespace openacc

void addOpenAcc(ApiContext &api) { api.add(std::make_unique<openacc::OpenAcc>(api)); }

} // namespace hetcheck
