#include "Replacement.h"

namespace hetcheck {
namespace {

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
               return result->linkage.files.contains(user) || llvm::is_contained(result->covered, user);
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
  void withdraw() const {
    std::erase_if(result->report.kernels,
                  [&](const KernelVerdict &kernel) { return kernel.place == verdict.place; });
    std::erase_if(result->report.findings,
                  [&](const Finding &finding) { return finding.kernel == verdict.place; });
  }
};

// The real launches are among the free ones. So where they leave a kernel open, as a value that
// the host lost does, what holds for free arguments is still the best that is known.
void settle(std::span<const Claim> claims) {
  using Weight = Claim::Weight;
  std::vector<const Claim *> free;
  std::vector<const Claim *> real;
  for (const Claim &claim : claims) (claim.isFree ? free : real).push_back(&claim);
  if (free.empty() || real.empty()) return;
  const auto isFaulty = [](const Claim *claim) { return claim->verdict.status == KernelStatus::Faulty; };
  const auto rankOf = [&](const Claim *claim) { return std::pair(claim->weight(), isFaulty(claim)); };
  const Claim *best = *std::ranges::min_element(free, {}, rankOf);
  const Claim *worst = *std::ranges::max_element(real, {}, rankOf);
  // A fault for free arguments is none if a caller between rules those out.
  const bool isSettled = llvm::any_of(real, isFaulty) || worst->weight() <= best->weight() ||
                         (isFaulty(best) && worst->weight() != Weight::Open);
  for (const Claim *claim : free)
    if (isSettled || claim != best) claim->withdraw();
  for (const Claim *claim : real)
    if (!isSettled && claim->weight() > best->weight() &&
        (!claim->hasFinding() || claim->result->linkage.lost.contains(claim->verdict.place)))
      claim->withdraw();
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
      const bool isFree = entries != result.linkage.entries.end() &&
                          llvm::all_of(entries->second, [&](const EntryPoint &entry) {
                            return entry.place.path == file && calls.areFollowed(entry);
                          });
      claims[verdict.place].push_back({&result, verdict, isFree});
    }
    std::erase_if(result.report.findings,
                  [&](const Finding &finding) { return calls.isCalled(finding.entry); });
  }
  for (const auto &[kernel, all] : claims) settle(all);
}

} // namespace hetcheck
