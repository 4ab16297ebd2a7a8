// The analysis of one file in one configuration: parse, evaluator, model and checks.
#pragma once

#include "Linking/LinkedFiles.h"
#include "hetcheck/Frontend/Parse.h"
#include "hetcheck/Model/Options.h"

#include <functional>

namespace hetcheck {

/// What the model showed of one kernel, beyond its verdict.
struct KernelFacts {
  bool isEmpty = true;
  /// The keys of the RemovedCode in the functions that it runs.
  std::set<std::string> removed;
  /// Whether its own code, and the host code that launches it, depend on `__CUDA_ARCH__`.
  bool differsOnDevice = false, differsOnHost = false;
  /// Whether some of its code was not understood.
  bool hasGaps = false;
  /// Of its launches, as text.
  std::set<std::string> sizes;
  std::set<EntryPoint> entries;
  /// Whether the host lost a size or a pointer of one of its launches.
  bool isLost = false;
  bool hasVisibleLaunch = false;
  /// Of its launches.
  Premises premises;
  /// Those that are reached, and those of them that are reached again and again.
  std::set<Place> barriers, repeatedBarriers;
};

struct Reading {
  /// Without its unit.
  Parsed parsed;
  /// The parse with no other choices.
  std::shared_ptr<SharedParse> source;
  Analysis analysis;
  std::vector<RemovedCode> removed;
  std::map<Place, KernelFacts> kernels;
  /// Where work-items access memory or meet, in launches that can run: those with several
  /// work-items in a group, and those with several groups.
  std::set<Place> aliveInGroup, aliveInGrid;
  bool differsOnHost = false;
  /// As in Program.
  std::set<Place> called;
  std::set<std::string> unfollowed;
  /// Tokens parsed and terms made.
  std::size_t work = 0;

  /// Null if it has no such kernel, or no such finding.
  KernelVerdict *verdictAt(const Place &place);
  const Finding *twinOf(const Finding &finding) const;
};

/// Reads one file as often as its analysis needs, within a limit on all readings after the first.
class Reader {
public:
  using KernelFilter = std::function<bool(const Place &)>;

  /// All must outlive it. `header` may be null. With no `files`, the file is read alone.
  Reader(const Plan &plan, std::shared_ptr<const CacheEntry> header, Project &project,
         Inputs &inputs, LinkedFiles *files)
      : command_(plan.command), options_(plan.options), watched_(plan.watched),
        header_(std::move(header)), project_(project), inputs_(inputs), files_(files) {}

  /// Races are searched only in the kernels that `isWanted` picks.
  llvm::Expected<Reading> read(const BuildConfiguration &configuration,
                               const KernelFilter &isWanted);
  /// As `base` was read, but for one choice. Nothing if the program does not allow that choice.
  std::optional<Reading> readWith(const Reading &base, const std::string &key,
                                  const std::string &choice, const KernelFilter &isWanted);
  /// Whether the limit leaves room for another reading like `base`.
  bool canAfford(const Reading &base) const;

  std::size_t work() const { return firstWork_ + work_; }
  /// Of all readings but those with other choices.
  const std::vector<OpenQuestion> &questions() const { return questions_; }

private:
  Reading analyse(Parsed parsed, std::shared_ptr<SharedParse> source, const KernelFilter &isWanted);

  const Compilation &command_;
  const AnalysisOptions &options_;
  const std::set<Place> &watched_;
  std::shared_ptr<const CacheEntry> header_;
  Project &project_;
  Inputs &inputs_;
  LinkedFiles *files_;
  std::size_t firstWork_ = 0, work_ = 0;
  unsigned readings_ = 0;
  std::vector<OpenQuestion> questions_;
};

} // namespace hetcheck
