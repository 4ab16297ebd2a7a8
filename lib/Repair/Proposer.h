// One function for each kind of remedy. Each offers only edits that keep what the program means
// apart from its fault: the second analysis can tell that a fault is gone, but not what was meant.
#pragma once

#include "Editor.h"
#include "hetcheck/Model/Remedy.h"

namespace hetcheck::repair {

/// See Repair::onlyOrders and Repair::hasRivals.
enum class Effect : std::uint8_t { Orders, Changes, Guess };

struct Proposer {
  Code &code;
  const Program &program;
  std::vector<Repair> repairs;

  /// The likeliest first. An editor that has failed offers nothing.
  void offer(const Editor &editor, std::string description, Effect effect);
};

void propose(Proposer &proposer, const remedy::Barrier &remedy);
void propose(Proposer &proposer, const remedy::Fence &remedy);
void propose(Proposer &proposer, const remedy::Sequence &remedy);
void propose(Proposer &proposer, const remedy::Atomic &remedy);
void propose(Proposer &proposer, const remedy::Hoist &remedy);
void propose(Proposer &proposer, const remedy::Wait &remedy);
void propose(Proposer &proposer, const remedy::Copy &remedy);
void propose(Proposer &proposer, const remedy::Section &remedy);
void propose(Proposer &proposer, const remedy::OwnPart &remedy);
void propose(Proposer &proposer, const remedy::ExchangeSizes &remedy);
void propose(Proposer &proposer, const remedy::ReplaceExtent &remedy);
void propose(Proposer &proposer, const remedy::ExchangeStrides &remedy);
void propose(Proposer &proposer, const remedy::MatchDivisors &remedy);
void propose(Proposer &proposer, const remedy::Rect &remedy);

/// For a barrier that some miss because they return ahead of `statement`, which lies in the
/// function's own block.
void keepLeavers(Proposer &proposer, const remedy::Hoist &remedy, const Spot &statement);
/// For memory that directives map.
void proposeMapping(Proposer &proposer, const remedy::Copy &remedy, bool isOpenAcc);

} // namespace hetcheck::repair
