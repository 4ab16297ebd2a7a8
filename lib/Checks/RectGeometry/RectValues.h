// A recorded rect copy with numbers for its terms, as the Geometry library wants it.
#pragma once

#include "hetcheck/Model/Rects.h"
#include "hetcheck/Verdict/Samples.h"

namespace hetcheck::axes {

/// What is known of the memory behind one side. Each may be null.
struct RectMemory {
  const MemoryObject *object = nullptr;
  const RectLayout *layout = nullptr;
};

struct SampledRect {
  geometry::Rect rect;
  RectMemory source, destination;

  const RectMemory &memory(geometry::Role role) const {
    return role == geometry::Role::Source ? source : destination;
  }
};

/// Null for the source of a fill.
const RectSide *sideOf(const RectCopy &copy, geometry::Role role);
/// The call's terms, and the sizes of all memory that it may be given.
std::vector<Term> termsOf(const Program &program, const RectCopy &copy);
/// The call in the first and in the last iteration of the loops around it. Empty if a term is
/// still not known.
std::vector<SampledRect> sampleRect(const Program &program, const RectCopy &copy, const Pins &pins);

} // namespace hetcheck::axes
