// What a program may take for granted of its inputs. Each excuse comes from the origin of an
// unknown, and none from the way a test is written. docs/verdicts.md has the table.
#pragma once

#include "Names.h"
#include "hetcheck/Verdict/Fault.h"

namespace hetcheck {

struct Excuse : Condition {
  /// What it lets unknowns be replaced by, and how to say the replacements in the old unknowns.
  Pins pins, inverse;
  /// Whether even a certain fault must hold under it. The sampler stands in for those on sizes.
  bool isStanding = false;
};

/// The ones that bear on `fault`, those that programs most often mean first.
std::vector<Excuse> excusesFor(Context &context, const Fault &fault, const Names &names);

/// Whether a launch may be meant to be 1 along an axis: its size there was not seen, or was lost
/// and is of no use to the kernel.
bool mayBeOneWide(Term size, bool isRead);

/// Whether the code stays alive where `condition` holds, as far as algebra can tell.
bool staysAlive(Context &context, const Fault &fault, Term condition);

} // namespace hetcheck
