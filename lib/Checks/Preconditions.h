// What programs leave unsaid about their free inputs, which a certain finding has to respect.
#pragma once

#include "hetcheck/Model/Memory.h"

namespace hetcheck {

/// The free sizes are not negative. A free size is an input that limits an id or a loop's counter
/// from above in `reached`, and whose sign none of the three terms asks about.
Term sizesAreNotNegative(Term reached, Term fault, Term host);

/// Nothing in `term` divides by a parameter's value that is 0.
Term noDivisionByZero(Term term);

/// Whether `reached` compares a work-item's place with `input` as with the end of a mesh. The two
/// ends of a very small mesh meet.
bool marksFarEnd(Term input, Term reached);

/// If `fault` uses `input` only to choose among several numbered cases, the condition that it is
/// one of them; otherwise null.
Term isListedCase(Term input, Term fault);

/// Each size that `term` divides by a constant, rounding down, is a multiple of it. A half
/// is left out: it is also the radius of an odd width.
Term quotientsAreExact(Term term);

/// No parameter in `term` shifts by so much that an `int` overflows.
Term shiftsAreSmall(Term term);

} // namespace hetcheck
