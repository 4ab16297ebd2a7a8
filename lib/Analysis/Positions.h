// Keeps accesses apart without the sizes of their launch.
//
// A position along an axis is a number whose digits are a work-item's id, its group's id and the
// round of a strided loop. Work-items that differ in one of those ids never share a position,
// whatever the sizes are, so a position can stand in the place of all three.
//   for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
//     out[i * width + column] = value;
#pragma once

#include "hetcheck/Analysis/Conflicts.h"

namespace hetcheck {

/// Two accesses, both in the symbols of the pair's first work-item.
struct Coordinates {
  std::array<Term, 2> offsets, sizes, guards;
  /// The two work-items differ in at least one of these.
  std::vector<Term> differing;
  /// The symbols that the launch does not know, and of which each work-item has its own.
  std::vector<Term> own;
};

/// Holds wherever the two work-items make the accesses, as far as that bears on where they go.
/// `known` is what else is true of the pair.
std::pair<Term, Overlap> pairUp(Context &context, Pair &pair, const Coordinates &coordinates,
                                Term known);

class Positions {
public:
  Positions(Context &context, const Launch &launch, Pair &pair);

  /// Has no symbols of its own unless both accesses have the same positions.
  Coordinates coordinatesOf(const Access &first, const Access &second);
  /// Holds wherever the pair's two work-items make these accesses to the same bytes. Null if
  /// positions do not make that simpler.
  Term meeting(const Access &first, const Access &second);

private:
  /// The ids that make up one position. Either may be null.
  struct Digits {
    Term local, group;
    /// Its part below `period`, after which the ids come round.
    Term value, period;

    Term lowest() const { return local ? local : group; }
  };
  /// An access in terms of positions.
  struct Restated {
    Term guard, offset;
    /// Indices into `candidates_`.
    std::vector<std::size_t> digits;
  };

  const Restated &restated(const Access &access);
  /// What to put in the place of the lowest id, so that `access` has `position` for these digits;
  /// null if its offset would keep a trace of them.
  Term replacementFor(const Digits &digits, Term position, const Restated &access) const;

  Context &context_;
  const Launch &launch_;
  Pair &pair_;
  /// Those with two ids first.
  std::vector<Digits> candidates_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, Restated> known_;
};

} // namespace hetcheck
