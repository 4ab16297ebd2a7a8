// How findings speak of work-items, elements and launches.
#pragma once

#include "CheckContext.h"

namespace hetcheck {

/// "thread" or "work-item", and "block" or "work-group", as the kernel's language has it.
std::string itemWord(const Launch &launch);
std::string groupWord(const Launch &launch);
/// "thread 3", or with `namesGroup` "thread (3, 1) of block 2".
std::string describeItem(const Launch &launch, const Valuation &values, const Axes &local,
                         const Axes &group, bool namesGroup);
/// "tile[2][5]", or "byte 12 of header".
std::string describeElement(const MemoryObject &object, const Valuation &values, Int offset,
                            Int size);
/// Notes for the calls that led to `site`, innermost first.
void addCallChain(Finding &finding, const Site *site);
/// A note with the launch's place and sizes.
void addLaunchNote(Finding &finding, const Program &program, const Launch &launch,
                   const Valuation &values);

/// The place in `site`'s call chain that lies in the innermost function shared with `other`.
const Site *inCommonFunction(const Site *site, const Site *other);

} // namespace hetcheck
