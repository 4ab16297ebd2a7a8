#include "OtherConfigurations.h"

#include "OtherChoices.h"

#include <llvm/ADT/STLExtras.h>

namespace hetcheck {
namespace {

constexpr std::size_t MaxConfigurations = 8;

bool holds(const RemovedCode &code, const Place &place) {
  return code.begin <= place && place <= code.end;
}

class Explorer {
public:
  Explorer(Reader &reader, Reading &base) : reader_(reader), base_(base) {
    for (const KernelVerdict &kernel : base.analysis.kernels) known_.insert(kernel.place);
  }

  void run() {
    std::vector<BuildConfiguration> tried;
    for (const RemovedCode &code : base_.removed) {
      if (!code.admittedBy || code.admittedBy->isHostPass || !isWanted(code) ||
          llvm::is_contained(tried, *code.admittedBy))
        continue;
      if (tried.size() == MaxConfigurations || !reader_.canAfford(base_)) break;
      tried.push_back(*code.admittedBy);
      explore(tried.back());
    }
    listWhatRemains();
  }

private:
  /// Whether a kernel that was analysed without this code needs to be analysed with it.
  bool lacks(const Place &kernel, const RemovedCode &code) const {
    const auto facts = base_.kernels.find(kernel);
    return facts != base_.kernels.end() && facts->second.removed.contains(code.key) &&
           (code.needsOtherArchitecture || (facts->second.isEmpty && !filled_.contains(kernel)));
  }

  bool isListed(const KernelVerdict &removed) const {
    return llvm::any_of(base_.analysis.kernels, [&](const KernelVerdict &kernel) {
      // A lambda or a region is placed a little after the words that show it in plain text.
      return kernel.place.path == removed.place.path &&
             (kernel.place.line == removed.place.line ||
              (!known_.contains(kernel.place) && kernel.name != removed.name &&
               kernel.place.line > removed.place.line &&
               kernel.place.line <= removed.place.line + 3));
    });
  }

  bool isWanted(const RemovedCode &code) const {
    return llvm::any_of(code.kernels, [&](auto &kernel) { return !isListed(kernel); }) ||
           llvm::any_of(known_, [&](const Place &kernel) { return lacks(kernel, code); });
  }

  void explore(const BuildConfiguration &configuration) {
    std::set<Place> completed;
    for (const RemovedCode &code : base_.removed)
      for (const Place &kernel : known_)
        if (code.admittedBy == configuration && lacks(kernel, code)) completed.insert(kernel);
    const auto isNew = [&](const Place &kernel) {
      return completed.contains(kernel) || !base_.verdictAt(kernel);
    };
    auto other = llvm::expectedToOptional(reader_.read(configuration, isNew));
    if (!other) return;
    // A fault in code that is read without these macros too is the first reading's to find.
    std::erase_if(other->analysis.findings, [&](const Finding &finding) {
      const auto wasRemoved = [&](const Place &place) {
        return llvm::any_of(base_.removed, [&](auto &code) { return holds(code, place); });
      };
      if (base_.twinOf(finding)) return true;
      if (!finding.kernel.path.empty()) return !isNew(finding.kernel);
      return !wasRemoved(finding.place) &&
             llvm::none_of(finding.notes, [&](const Note &note) { return wasRemoved(note.place); });
    });
    tryOtherChoices(reader_, *other);
    for (Finding &finding : other->analysis.findings) {
      finding.notes.push_back(
          {finding.place, "this code is compiled with " + configuration.describe()});
      base_.analysis.findings.push_back(std::move(finding));
    }
    for (KernelVerdict &kernel : other->analysis.kernels) {
      if (!isNew(kernel.place)) continue;
      if (const auto facts = other->kernels.find(kernel.place);
          facts != other->kernels.end() && !facts->second.isEmpty)
        filled_.insert(kernel.place);
      if (completed.contains(kernel.place)) read_.emplace(kernel.place, configuration);
      // The report keeps the worst of a kernel's verdicts.
      base_.analysis.kernels.push_back(std::move(kernel));
    }
    llvm::append_range(base_.parsed.projectFiles, other->parsed.projectFiles);
    const auto countOf = [](const Parsed &parsed) {
      return parsed.errors.size() + parsed.mendedErrors.size();
    };
    if (countOf(base_.parsed) == 0 && countOf(other->parsed) > 0)
      base_.analysis.gaps.push_back("with " + configuration.describe() +
                                    " the file has parse errors");
  }

  void listWhatRemains() {
    for (const RemovedCode &code : base_.removed) {
      for (const KernelVerdict &kernel : code.kernels)
        if (!isListed(kernel)) base_.analysis.kernels.push_back(kernel);
      for (const Place &kernel : known_) {
        if (!lacks(kernel, code) ||
            (code.admittedBy &&
             (code.admittedBy->isHostPass || read_.contains({kernel, *code.admittedBy}))))
          continue;
        KernelVerdict &verdict = *base_.verdictAt(kernel);
        if (verdict.status == KernelStatus::Faulty) continue;
        const bool isEmpty = base_.kernels.at(kernel).isEmpty;
        verdict = {verdict.name, kernel,
                   isEmpty ? KernelStatus::NotAnalysed : KernelStatus::Inconclusive,
                   isEmpty ? "the preprocessor removed its body"
                           : "the limit on configurations left out its code for " +
                                 code.admittedBy->describe()};
      }
    }
  }

  Reader &reader_;
  Reading &base_;
  /// The kernels of the first reading.
  std::set<Place> known_;
  /// Those that do something in a later one, and the configurations that each was read in.
  std::set<Place> filled_;
  std::set<std::pair<Place, BuildConfiguration>> read_;
};

} // namespace

void readRemovedCode(Reader &reader, Reading &reading) { Explorer(reader, reading).run(); }

} // namespace hetcheck
