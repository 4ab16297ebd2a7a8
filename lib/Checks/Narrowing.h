// Narrower questions about a conflict, most of which leave out unknown values that cannot matter to
// it. If one has a certain answer, the conflict is certain. Each gives nothing where it does not
// apply.
#pragma once

#include "Conflicts.h"

namespace hetcheck {

/// A lost value that a whole group shares, and that only says how many work-items or iterations
/// take part, does not matter to a fault that the same work-items have when it is small and large.
std::optional<Question> whateverTheCounts(const Conflict &conflict, Question question);

/// Code is not written to be dead, so some work-item passes the tests of lost values around an
/// access. Which one does not matter if each would touch the same bytes. This leaves those tests
/// out; the caller must see that the other access is not the same work-item's alone.
std::optional<Question> whoeverTakesPart(const Conflict &conflict, Question question);

/// The one number from memory that places accesses to shared memory, if a whole group shares it, as
/// it does a list's length; otherwise null.
Term commonLengthIn(Context &context, const Conflict &conflict, const Question &question);
/// Other numbers of that kind only say who takes part, and get a value that is unrelated.
Question withLength(Question question, Term length, Int value);

/// Where one access to shared memory takes its index from data and the other does not, as in a
/// histogram and its flush, only data that leads each work-item to its own element keeps them
/// apart. That is no sensible precondition, so the data is given the plainest value, 0.
std::optional<Question> withPlainData(Context &context, const Conflict &conflict,
                                      Question question);

/// A shared array of fixed size is a precondition on the free bounds of the loops that index it.
/// This applies if `evidence` takes a bound at which one of the accesses can overrun the array.
std::optional<Question> withBoundsThatFit(Context &context, const Conflict &conflict,
                                          Question question, const Evidence &evidence);

/// The atomic by which one work-item tells other groups that its group has stored, if nothing holds
/// it back until the rest of the group has; otherwise null.
const Access *earlySignal(const Conflict &conflict);
/// With an early signal, the group that acts on it races with all writers but the one that gave it.
std::optional<Question> signalledTooEarly(const Conflict &conflict, Question question);

} // namespace hetcheck
