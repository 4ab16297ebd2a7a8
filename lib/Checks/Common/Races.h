// What the two race checks share: the search, the fault that a conflict is, and its wording.
#pragma once

#include "CheckContext.h"

namespace hetcheck {

struct RaceCheck {
  Obligation obligation;
  std::function<bool(const Access &, const Access &)> isWanted;
  /// Adds what only this kind of race needs.
  std::function<void(const Conflict &, Fault &)> refine;
  /// Gives the finding its place, its message and the note on the other access.
  std::function<Finding(const Conflict &, const Ruling &)> describe;
};

/// Judges and reports each conflict that `check` wants.
void searchRaces(CheckContext &context, const Launch &launch, Effort &effort,
                 const RaceCheck &check);

/// Whether a group has several warps, and only lanes of one can have the conflict.
bool staysInWarp(Context &context, const Conflict &conflict);

/// Whether what the store puts there is computed from what the same work-item loaded from there.
bool accumulates(const Launch &launch, const Access &store);

/// The first byte that both accesses touch, in words.
std::string elementOf(const Context &context, const Conflict &conflict, const Ruling &ruling);
std::string firstItemOf(const Conflict &conflict, const Ruling &ruling);
std::string secondItemOf(const Conflict &conflict, const Ruling &ruling);
/// "thread 0 and thread 1"
std::string bothItemsOf(const Conflict &conflict, const Ruling &ruling);
/// Whether `first` comes before `second` in the order that one work-item would run them.
bool firstIsEarlier(const Conflict &conflict, const Ruling &ruling);
/// The call chains, the launch, and where a barrier would go.
void addRaceNotes(Finding &finding, const Context &context, const Conflict &conflict,
                  const Ruling &ruling);
void prescribeForRace(Finding &finding, Context &context, const Conflict &conflict,
                      bool isFirstEarlier);

} // namespace hetcheck
