// Decides whether a fault can happen, and whether it is certain or only possible.
#pragma once

#include "Context.h"

namespace hetcheck {

struct Question {
  /// Under which the steps involved are taken: guards, facts and the host's path.
  Term reached;
  /// What makes them a fault, such as two addresses that meet. The contents of memory may steer
  /// `reached`, but a fault that needs particular contents here is only possible.
  Term fault;
  const HostRun *run = nullptr;
  /// Null for a fault of the host alone.
  const Launch *launch = nullptr;
  /// Must hold as well, but may rest on any value; null for none.
  Term also;
  /// What is asked of the free inputs that only `reached` mentions.
  enum class Bounds : std::uint8_t {
    Any,      ///< some value gives the fault
    AlsoTiny, ///< so do small values, which keep within any constant row length
    Aligned,  ///< large round values do
    Round,    ///< so do they, or ragged ones if the grid is computed from them
    Ragged,   ///< so do they, or ragged ones if a global id is compared with them
  };
  Bounds bounds = Bounds::Any;
  /// Where nothing fixes the block's size, the fault must show in blocks of two.
  bool inAnyBlock = false;
};

/// The assumption of a fault that needs particular contents of memory.
inline constexpr const char *DataAssumption = "the data allows it";

struct Evidence {
  Answer answer = Answer::Unknown;
  /// For Sat.
  Valuation witness;
  Confidence confidence = Confidence::Possible;
  /// For a possible fault: what it needs, to follow "if".
  std::string assumption;

  bool isFound() const { return answer == Answer::Sat; }
  /// The witness's value of a term; 0 if it leaves that open.
  Int operator()(Term term) const { return witness(term).value_or(0); }
};

/// A fault is certain if it needs no lost value, and either the program's own values give it or
/// the same work-items have it whichever of the free inputs is the largest.
Evidence examine(Context &context, const Question &question);

} // namespace hetcheck
