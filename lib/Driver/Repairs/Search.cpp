#include "Search.h"

#include "Comparison.h"

#include <llvm/ADT/StringExtras.h>

namespace hetcheck {
namespace {

/// One missing barrier or wait may hide the next, so a repair can take several steps.
constexpr unsigned MaxSteps = 12;
/// After a step that helps, this many more are tried for one that ends the search.
constexpr unsigned Lookahead = 1;

bool isCertain(const std::pair<std::size_t, const Finding *> &entry) {
  return entry.second->confidence == Confidence::Certain;
}

/// Whether a barrier in the wrong place can bring it about.
bool mayHang(const Finding &finding) {
  return finding.check == "divergent-barrier" || finding.check == "warp-mask";
}

class Search {
public:
  Search(Trials &trials, const Draft &start, SearchLimits &limits, std::set<FaultKey> faults)
      : trials_(trials), start_(start), limits_(limits), faults_(std::move(faults)) {}

  struct State {
    Draft draft;
    std::vector<std::string> descriptions;
    /// Those that it has been tried on.
    std::vector<const Plan *> plans;
    Comparison comparison;
  };

  /// Nothing unless the fault is mended.
  std::optional<State> run(const Plan &origin) {
    State state{start_, {}, {&origin}};
    assess(state);
    for (unsigned step = 0; step < MaxSteps && !state.comparison.isMended(); ++step) {
      std::optional<State> next = advance(state);
      if (!next) return std::nullopt;
      state = std::move(*next);
    }
    return state.comparison.isMended() ? std::optional(std::move(state)) : std::nullopt;
  }

  const std::optional<Fix> &suggestion() const { return suggestion_; }

  static Fix fixOf(const State &state, std::string objection) {
    return {llvm::join(state.descriptions, "; "), state.draft.edits(), std::move(objection)};
  }

private:
  void assess(State &state) {
    const Trial before = trials_.run(start_, state.plans);
    std::set<Place> lines;
    for (const FaultKey &fault : faults_) lines.insert({fault.first, fault.second});
    const bool isFirst = state.descriptions.empty();
    const Trial after = trials_.run(state.draft, state.plans,
                                    isFirst ? std::set<Place>() : state.draft.linesFrom(lines));
    state.comparison = compare(before, after, faults_);
  }

  /// False if the limits leave no room for it.
  bool tryOn(State &state, std::vector<const Plan *> plans, std::size_t paid = 0) {
    const std::size_t cost = trials_.costOf(plans) - paid;
    if (plans.size() > limits_.readers || cost > limits_.work) {
      suggest(state, std::string(limits_.objection), paid > 0 ? 2 : 0);
      return false;
    }
    limits_.work -= cost;
    state.plans = std::move(plans);
    assess(state);
    return true;
  }

  /// False if the draft cannot be tried in all that read it. `tried` has been paid for.
  bool tryOnReaders(State &state, const Plan &tried) {
    auto readers = trials_.readersOf(state.draft);
    if (readers) return tryOn(state, std::move(*readers), trials_.costOf({&tried}));
    suggest(state,
            "it cannot be tried in every source that it affects: " +
                llvm::toString(readers.takeError()),
            2);
    return false;
  }

  /// The higher its merit, the more of it has been seen to be right.
  void suggest(const State &state, std::string objection, int merit) {
    if (suggestion_ && merit <= merit_) return;
    suggestion_ = fixOf(state, std::move(objection));
    merit_ = merit;
  }

  /// Whether the finding itself is gone, and all that has come up may be mended in the same way.
  static bool helps(const Finding &focus, const Draft &before, const Repair &repair,
                    const State &state) {
    const auto halvesOf = [](const Finding &finding, const Draft &draft) {
      const Note *other = counterpartOf(finding);
      return std::pair(draft.originOf(finding.place),
                       other ? draft.originOf(other->place) : Place());
    };
    const auto isFocus = [&](const auto &entry) {
      return entry.second->check == focus.check &&
             halvesOf(*entry.second, state.draft) == halvesOf(focus, before);
    };
    const auto mayHaveBeenHidden = [&](const auto &entry) {
      return repair.onlyOrders && (!mayHang(*entry.second) || entry.second->check == focus.check);
    };
    const Comparison &comparison = state.comparison;
    return comparison.objection.empty() && !comparison.isUseless &&
           llvm::none_of(comparison.left, isFocus) && llvm::none_of(comparison.added, isFocus) &&
           llvm::all_of(comparison.added, mayHaveBeenHidden) &&
           (llvm::any_of(comparison.left, isCertain) || llvm::any_of(comparison.added, isCertain));
  }

  /// Nothing if the repair may not be made, or tried.
  std::optional<State> attempt(const State &from, const Plan &plan, const Repair &repair) {
    State state{from.draft, from.descriptions};
    if (!llvm::all_of(repair.edits,
                      [&](const Edit &edit) { return trials_.mayEdit(edit.begin.path, plan); }) ||
        !state.draft.apply(repair.edits))
      return std::nullopt;
    if (!llvm::is_contained(state.descriptions, repair.description))
      state.descriptions.push_back(repair.description);
    if (!tryOn(state, {&plan})) return std::nullopt;
    // Only what mends the fault where it showed is worth a trial in the other readers of its files.
    if (state.comparison.isMended() && !tryOnReaders(state, plan)) return std::nullopt;
    const Comparison &comparison = state.comparison;
    if (!comparison.isMended() && !comparison.isUseless && comparison.left.empty() &&
        llvm::none_of(comparison.added,
                      [](const auto &entry) { return isCertain(entry) && mayHang(*entry.second); }))
      suggest(state, comparison.reason(state.draft),
              llvm::any_of(comparison.added, isCertain) ? 1 : 2);
    return state;
  }

  std::optional<State> advance(const State &from) {
    auto pending = llvm::concat<const std::pair<std::size_t, const Finding *>>(
        from.comparison.left, from.comparison.added);
    const auto first = llvm::find_if(pending, [](const auto &entry) {
      return isCertain(entry) && !entry.second->repairs.empty();
    });
    if (first == pending.end()) return std::nullopt;
    const auto [position, focus] = *first;
    std::optional<State> best;
    unsigned further = 0;
    for (const Repair &repair : focus->repairs) {
      if (best && !repair.hasRivals && ++further > Lookahead) break;
      std::optional<State> state = attempt(from, *from.plans[position], repair);
      if (!state) continue;
      const bool isMended = state->comparison.isMended();
      if (isMended && !repair.hasRivals) return state;
      // The same in another place would leave the same doubt.
      if (const Comparison &now = state->comparison; !isMended && !now.isUseless &&
                                                     now.left.empty() && now.added.empty() &&
                                                     now.objection.empty())
        break;
      if (isMended && best) {
        suggest(*best, "another repair, which means something else, mends the fault too", 3);
        return std::nullopt;
      }
      if (isMended || (!best && !repair.hasRivals && helps(*focus, from.draft, repair, *state)))
        best = std::move(state);
      if (best && !repair.hasRivals &&
          best->comparison.added.size() <= from.comparison.added.size())
        break;
    }
    // A rival that was not tried may mend it too.
    return focus->repairs.front().hasRivals && suggestion_ &&
                   suggestion_->objection == limits_.objection
               ? std::nullopt
               : best;
  }

  Trials &trials_;
  const Draft &start_;
  SearchLimits &limits_;
  std::set<FaultKey> faults_;
  std::optional<Fix> suggestion_;
  int merit_ = 0;
};

} // namespace

std::optional<Fix> searchRepair(Trials &trials, std::span<const Finding *const> findings,
                                Draft &draft, SearchLimits &limits) {
  const Plan *origin = trials.originOf(*findings.front());
  if (!origin) return std::nullopt;
  std::set<FaultKey> faults;
  for (const Finding *finding : findings) faults.emplace(*finding, Draft());
  Search search(trials, draft, limits, std::move(faults));
  std::optional<Search::State> mended = search.run(*origin);
  if (!mended) return search.suggestion();
  Fix fix = Search::fixOf(*mended, "");
  draft = std::move(mended->draft);
  return fix;
}

} // namespace hetcheck
