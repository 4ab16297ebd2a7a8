// Values for a program's free inputs. With them its sizes are numbers and its indices are linear.
#pragma once

#include "hetcheck/Verdict/Fault.h"

namespace hetcheck::axes {

/// One way to start the program, and what that leaves free in some terms.
struct Start {
  Pins pins;
  std::vector<Term> inputs;
};

/// The program with no arguments, and then with all that it takes if that is different.
std::vector<Start> startsOf(const HostRun &run, Term guard, std::span<const Term> terms);
/// The same start in one case of each `switch` on an input that gives the terms their values. A
/// sampled size would only ever take the default. Nothing if there is no such input.
///   switch (format) { case R8: pixel = 1; break; case R16: pixel = 2; break; ... }
///   copy.WidthInBytes = pixel * width;
std::optional<Start> startInCases(const Start &start, Term guard, std::span<const Term> terms);

/// Keeps `value` within the symbol's range.
void pin(Pins &pins, Term symbol, Int value);
void addTo(Valuation &values, const Pins &pins);

/// Gives the inputs values that no two products of them share, once rising and once falling. Two
/// terms that are equal under these are equal by their structure. Samples that break an equation
/// of `guard` are left out. The free sizes of `launch`, which may be null, get usual values.
std::vector<Pins> unequalSamples(Context &context, const Start &start, Term guard,
                                 const Launch *launch);

/// Says which values the numbers in a message rest on, if any are not the program's own.
void addInputsNote(Finding &finding, const Pins &pins, const HostRun &run);

} // namespace hetcheck::axes
