// Takes a flat index apart into the coordinates that a kernel divides it into.
//
// With `i = (z * height + y) * width + x`, each quotient and remainder of `i` is a polynomial in
// the three, which differ between two work-items wherever `i` does.
//   const int x = i % width, y = i / width % height, z = i / (width * height);
//   out[(z * rows + y) * pitch + x] = value;
#pragma once

#include "Positions.h"

namespace hetcheck {

/// Leaves the divisions that are not by a product of positive sizes, or not of a plain symbol.
void splitIntoDigits(Context &context, Pair &pair, Coordinates &coordinates);

} // namespace hetcheck
