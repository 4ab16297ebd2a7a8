#include "OpenStream.h"

#include "CommandLine.h"
#include "Externals.h"

namespace hetcheck {
using namespace clang;
using namespace openstream;
namespace {

/// After two inputs that each make this many tasks and fail, no more are tried.
constexpr std::size_t ManyTasks = 150;

class OpenStream final : public Api {
public:
  explicit OpenStream(ApiContext &api) : api_(api) {}

  void survey(const FunctionDecl &function) override {
    if (api_.context().getLangOpts().CPlusPlus) return;
    const bool wasActive = !constructs_.empty();
    forEachPart(function.getBody(), [&](const Stmt &part) {
      if (auto directive = streamDirectiveOf(part))
        constructs_.try_emplace(&part, std::make_unique<Construct>(std::move(*directive)));
      else if (const auto *call = dyn_cast<CallExpr>(&part))
        hasOptions_ |= CommandLine::isParsedBy(*call);
      else if (const auto *choice = dyn_cast<IfStmt>(&part); choice && checksExternalCall(*choice))
        errorChecks_.insert(choice);
    });
    hasArguments_ |= function.isMain() && function.getNumParams() > 1 &&
                     function.getParamDecl(1)->isReferenced();
    if (constructs_.empty()) return;
    if (!wasActive) addModels();
    api_.runConcretely(choices());
  }

  bool isRelevant(const Stmt &statement) override {
    const auto *found = constructs_.find(&statement);
    return found != constructs_.end() && found->second->kind != Construct::Kind::Exclusive;
  }

  void beginEntry() override {
    if (constructs_.empty()) return;
    const bool isNewEntry = entry_ != api_.run().entry;
    entry_ = api_.run().entry;
    isFutile_ &= !isNewEntry;
    commandLine_.restart(isNewEntry);
    globalStreams_.clear();
    locks_.clear();
    scheduler_.emplace(api_);
    for (const Decl *declaration : api_.unit().declarations())
      if (const auto *variable = dyn_cast<VarDecl>(declaration);
          variable && createsStreams(*variable))
        globalStreams_.push_back(variable);
  }

  void endEntry() override {
    if (!scheduler_) return;
    Trace trace = scheduler_->finish();
    longRuns_ += trace.tasks.size() > ManyTasks;
    isFutile_ |= !api_.run().isMain || scheduler_->metUnknownCode() || longRuns_ > 1;
    api_.run().events = lower(std::move(trace), api_);
    scheduler_.reset();
  }

  bool execute(const Stmt &statement) override {
    if (!scheduler_) return false;
    if (isFutile_) throw LimitReached("an input that cannot do better than the one before");
    // This can reach a limit, so it waits for the entry point's first statement.
    for (const VarDecl *variable : std::exchange(globalStreams_, {}))
      scheduler_->declare(*variable);
    if (isa<DeclStmt>(statement)) return declare(cast<DeclStmt>(statement));
    if (errorChecks_.contains(&statement)) return passCheck(cast<IfStmt>(statement));
    const auto *found = constructs_.find(&statement);
    if (found == constructs_.end()) return false;
    Construct &construct = *found->second;
    construct.wasReached = true;
    if (construct.kind == Construct::Kind::Exclusive) {
      const std::size_t first = api_.run().events.size();
      api_.scoped([&] { api_.execute(construct.body); });
      markExclusive(first);
    } else {
      scheduler_->execute(construct);
    }
    return true;
  }

  Outcome variable(StringRef name, StringRef) override {
    if (!scheduler_) return std::nullopt;
    if (name == "optind") return api_.constant(1);
    if (name == "optarg" && commandLine_.argument()) return commandLine_.argument();
    return std::nullopt;
  }

  void finish() override {
    std::vector<Place> missed;
    for (const auto &[statement, construct] : constructs_)
      if (!construct->wasReached && construct->kind == Construct::Kind::Task)
        missed.push_back(api_.unit().place(statement->getBeginLoc()));
    if (missed.empty()) return;
    const std::string more =
        missed.size() > 1 ? ", nor " + std::to_string(missed.size() - 1) + " more" : "";
    api_.noteHostGap("the input that was tried does not create the task" + at(missed[0]) + more);
  }

private:
  std::vector<PinnedInputs> choices() const {
    if (hasOptions_) return {{1, 8, 4}, {1, 8, 8}, {1, 8, 0}, {2, 8, 4}};
    if (hasArguments_) return {{1, 8}, {2, 8}, {3, 8}, {4, 8}, {2, 64}};
    return {{1, 8}};
  }

  void addModels() {
    api_.watchEverything();
    api_.on("*", [this](Call &call) { return callExternal(call, *scheduler_); });
    api_.on("getopt getopt_long getopt_long_only",
            [this](Call &) { return commandLine_.next(api_); });
    api_.on("pthread_mutex_lock pthread_spin_lock omp_set_lock", [this](Call &) {
      locks_.push_back(api_.run().events.size());
      return api_.constant(0);
    });
    api_.on("pthread_mutex_unlock pthread_spin_unlock omp_unset_lock", [this](Call &) {
      if (!locks_.empty()) markExclusive(locks_.pop_back_val());
      return api_.constant(0);
    });
  }

  void markExclusive(std::size_t first) {
    std::vector<HostEvent> &events = api_.run().events;
    for (std::size_t index = first; index < events.size(); ++index)
      if (auto *use = std::get_if<HostUse>(&events[index].what)) use->isPolled = true;
  }

  bool declare(const DeclStmt &statement) {
    const auto isStream = [](const Decl *declaration) {
      return isa<VarDecl>(declaration) && createsStreams(cast<VarDecl>(*declaration));
    };
    if (&statement == declaring_ || llvm::none_of(statement.decls(), isStream)) return false;
    declaring_ = &statement;
    api_.execute(&statement);
    declaring_ = nullptr;
    for (const Decl *declaration : statement.decls())
      if (isStream(declaration) && api_.isLive()) scheduler_->declare(cast<VarDecl>(*declaration));
    return true;
  }

  bool passCheck(const IfStmt &statement) {
    Term fails;
    api_.scoped([&] { fails = truth(api_.value(statement.getCond())); });
    if (!fails.has(trait::HostLost)) api_.branch(fails, [&] { api_.execute(statement.getThen()); });
    return true;
  }

  ApiContext &api_;
  llvm::MapVector<const Stmt *, std::unique_ptr<Construct>> constructs_;
  llvm::DenseSet<const Stmt *> errorChecks_;
  bool hasOptions_ = false, hasArguments_ = false;

  std::optional<Scheduler> scheduler_;
  std::string entry_;
  /// Whether no other input would take the entry point further.
  bool isFutile_ = false;
  unsigned longRuns_ = 0;
  CommandLine commandLine_;
  std::vector<const VarDecl *> globalStreams_;
  /// The declaration that has been handed back to the evaluator.
  const DeclStmt *declaring_ = nullptr;
  /// For each lock that is held, the number of events when it was taken.
  llvm::SmallVector<std::size_t> locks_;
};

} // namespace

void addOpenStream(ApiContext &api) { api.add(std::make_unique<OpenStream>(api)); }

} // namespace hetcheck
