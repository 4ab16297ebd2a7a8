// Keeps the findings, and what has been shown of each kernel. Only this names a confidence or a
// status. A kernel is proved once every obligation of every launch is discharged.
#pragma once

#include "hetcheck/Model/Options.h"
#include "hetcheck/Verdict/Fault.h"

#include <bitset>

namespace hetcheck {

enum class Obligation : std::uint8_t { Barriers, Stores, Loads, Count };

class Ledger {
public:
  Ledger(Context &context, const AnalysisOptions &options);

  /// Keeps one finding for each check, place and counterpart, a certain one if there is any.
  /// Those of checks that are switched off are dropped. With a launch, a certain finding makes its
  /// kernel faulty, and another inconclusive.
  void report(const Launch *launch, Finding finding, Doubt doubt = Doubt::None);
  /// The conditions that excuse the fault become those of the kernel's proof.
  void report(const Launch *launch, Finding finding, const Ruling &ruling);

  /// Until it is called with no place, new findings rest on what the unseen caller of that entry
  /// point may do, which `note` says.
  void restOn(Place entry, std::string note = "") { caller_ = {std::move(entry), std::move(note)}; }

  /// Every fault of this kind that the launch can have has been reported or doubted.
  void discharge(const Launch &launch, Obligation obligation);
  /// The launch never happens, or has the faults of an earlier one.
  void dismiss(const Launch &launch);
  /// The kernel's proof holds only under these.
  void assume(const Launch &launch, std::span<const Condition> conditions);
  /// The same for one condition. If the program has no names for it, the kernel cannot be proved.
  void assume(const Launch &launch, Term holds);
  /// Of the loop at that line. The kernel keeps the lowest limit of all its launches.
  void limitRounds(const Launch &launch, unsigned line, Int rounds);
  /// The kernel cannot be proved.
  void doubt(const Launch &launch, std::string reason);
  /// A fault of `check` at these sites was neither found nor ruled out. A repair must leave no
  /// such question about its fault.
  void leaveOpen(const Launch &launch, std::string check, const Site *first = nullptr,
                 const Site *second = nullptr);
  /// Notes a search that a limit ended, outside any kernel.
  void noteGap(std::string reason);

  /// What the launch's proof rests on so far, of its sizes.
  Term assumed(const Launch &launch) const;
  /// With the local ones.
  std::span<const Condition> conditionsOf(const Launch &launch) {
    return accounts_[&launch].conditions;
  }
  /// Whether nothing but conditions has been held against the launch's kernel so far.
  bool mayBeProved(const Launch &launch) const;

  Analysis finish();

private:
  struct Account {
    std::bitset<static_cast<std::size_t>(Obligation::Count)> discharged;
    std::vector<Condition> conditions;
  };
  struct Charges {
    bool isFaulty = false;
    /// The first thing that stands in the way of a proof.
    std::string reason;
    /// The stated conditions that meant something, without their spaces.
    std::set<std::string> understood;
    /// By the line of a loop.
    std::map<unsigned, Int> rounds;
  };

  void keep(const Launch *launch, Finding finding, std::string_view reservation, bool isExcused);
  /// Whether the configuration has `condition`, word for word.
  bool isStated(const Launch &launch, std::string_view condition);
  std::string reasonFor(std::size_t kernel, const KernelVerdict &verdict) const;
  void close(const Launch &launch, KernelVerdict &verdict);

  Context &context_;
  const AnalysisOptions &options_;
  std::map<std::tuple<Place, std::string, Place>, Finding> findings_;
  std::map<const Launch *, Account> accounts_;
  /// By kernel.
  std::vector<Charges> charges_;
  std::vector<std::string> gaps_;
  std::set<OpenQuestion> questions_;
  Note caller_;
};

/// Makes a certain finding possible. `condition` is what it needs, to follow "if".
void lower(Finding &finding, std::string_view condition);

} // namespace hetcheck
