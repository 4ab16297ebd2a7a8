#include "Replacement.h"

#include "hetcheck/Verdict/Ledger.h"

namespace hetcheck {
namespace {

constexpr const char *OtherCalls = "a call that was not followed passes such arguments";

/// Which entry points have had all their calls followed from other files.
class Calls {
public:
  Calls(std::span<const FileResult> results, LinkGraph &graph) : graph_(graph) {
    for (const FileResult &result : results) {
      const Linkage &linkage = result.linkage;
      called_.insert(linkage.called.begin(), linkage.called.end());
      read_.insert(linkage.files.begin(), linkage.files.end());
      read_.insert(result.covered.begin(), result.covered.end());
      for (const std::string &name : linkage.unfollowed) unfollowed_[name].push_back(&result);
    }
  }

  bool areFollowed(const EntryPoint &entry) {
    if (!called_.contains(entry.place)) return false;
    const auto [known, isNew] = followed_.try_emplace(entry);
    if (!isNew) return known->second;
    const std::string &file = entry.place.path;
    const LinkGraph::Paths users = graph_.usersOf(file, entry.name);
    // Another program's function of the same name does not count.
    const auto meansThis = [&](const FileResult *result) {
      return result->linkage.files.contains(file) || llvm::any_of(users, [&](auto &user) {
               return result->linkage.files.contains(user) ||
                      llvm::is_contained(result->covered, user);
             });
    };
    return known->second = llvm::none_of(unfollowed_[entry.name], meansThis) &&
                           llvm::all_of(users, [&](auto &user) { return read_.contains(user); });
  }
  bool isCalled(const Place &entry) const { return called_.contains(entry); }

private:
  LinkGraph &graph_;
  std::set<Place> called_;
  std::set<std::string> read_;
  std::map<std::string, std::vector<const FileResult *>> unfollowed_;
  std::map<EntryPoint, bool> followed_;
};

/// What one file's result says of a kernel.
struct Claim {
  FileResult *result;
  KernelVerdict verdict;
  /// Whether it is for arguments that callers in other files settle.
  bool isFree = false;
  /// Whether other files call all its entry points. Some of the calls may not have been followed.
  bool isCalled = false;

  /// From the one that says most to the one that says least.
  enum class Weight : std::uint8_t { Decided, Conditional, Open };
  Weight weight() const {
    if (verdict.status == KernelStatus::Faulty || verdict.status == KernelStatus::Proved)
      return Weight::Decided;
    return verdict.provedIf.empty() ? Weight::Open : Weight::Conditional;
  }
  bool hasFinding() const {
    return llvm::any_of(result->report.findings,
                        [&](const Finding &finding) { return finding.kernel == verdict.place; });
  }
  void doubt() const {
    for (Finding &finding : result->report.findings)
      if (finding.kernel == verdict.place) lower(finding, OtherCalls);
    for (KernelVerdict &kernel : result->report.kernels)
      if (kernel.place == verdict.place) {
        kernel.status = KernelStatus::Inconclusive;
        kernel.reason = std::string("faulty if ") + OtherCalls;
      }
  }
  void withdraw() const {
    std::erase_if(result->report.kernels,
                  [&](const KernelVerdict &kernel) { return kernel.place == verdict.place; });
    std::erase_if(result->report.findings,
                  [&](const Finding &finding) { return finding.kernel == verdict.place; });
  }
};

/// Whether `callee` is for all arguments of a function that `caller` went through, and says more.
/// A caller that lost its values may well leave a kernel open.
bool outdoes(const Claim &callee, const Claim &caller) {
  const Linkage &linkage = caller.result->linkage;
  const auto entries = callee.result->linkage.entries.find(callee.verdict.place);
  const bool isExcused = callee.verdict.status == KernelStatus::Faulty &&
                         caller.weight() == Claim::Weight::Conditional;
  return callee.weight() < caller.weight() && !isExcused &&
         entries != callee.result->linkage.entries.end() &&
         llvm::any_of(
             entries->second,
             [&](const EntryPoint &entry) { return linkage.called.contains(entry.place); }) &&
         (linkage.lost.contains(caller.verdict.place) || !caller.hasFinding());
}

void settle(std::span<const Claim> claims) {
  std::set<const Claim *> needed;
  std::set<const Claim *> outdone;
  for (const Claim &caller : claims)
    for (const Claim &callee : claims)
      if (outdoes(callee, caller)) {
        needed.insert(&callee);
        outdone.insert(&caller);
      }
  const bool hasReal = !llvm::all_of(claims, std::mem_fn(&Claim::isFree));
  // The calls that were followed say more of what the others pass than free arguments do.
  //   multiply(128);
  //   warmUp();   multiply(256);     // past the limit of steps
  const bool holdsForCalls =
      !llvm::all_of(claims, std::mem_fn(&Claim::isCalled)) &&
      llvm::all_of(claims, [](const Claim &claim) {
        return claim.isCalled || claim.verdict.status == KernelStatus::Proved;
      });
  for (const Claim &claim : claims)
    if (outdone.contains(&claim) || (claim.isFree && hasReal && !needed.contains(&claim)))
      claim.withdraw();
    else if (holdsForCalls && claim.verdict.status == KernelStatus::Faulty)
      claim.doubt();
}

} // namespace

void replaceFreeVerdicts(std::span<FileResult> results, LinkGraph &graph) {
  Calls calls(results, graph);
  std::map<Place, std::vector<Claim>> claims;
  for (FileResult &result : results) {
    const std::string &file = result.report.files.front().path;
    for (const KernelVerdict &verdict : result.report.kernels) {
      if (verdict.status == KernelStatus::NotAnalysed) continue;
      const auto entries = result.linkage.entries.find(verdict.place);
      const auto holdsForEntries = [&](llvm::function_ref<bool(const EntryPoint &)> test) {
        return entries != result.linkage.entries.end() &&
               llvm::all_of(entries->second, [&](const EntryPoint &entry) {
                 return entry.place.path == file && test(entry);
               });
      };
      claims[verdict.place].push_back(
          {&result, verdict,
           holdsForEntries([&](const EntryPoint &entry) { return calls.areFollowed(entry); }),
           holdsForEntries([&](const EntryPoint &entry) { return calls.isCalled(entry.place); })});
    }
    std::erase_if(result.report.findings,
                  [&](const Finding &finding) { return calls.isCalled(finding.entry); });
  }
  for (const auto &[kernel, all] : claims) settle(all);
}

} // namespace hetcheck
