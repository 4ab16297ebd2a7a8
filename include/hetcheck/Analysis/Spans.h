// Sets of bytes.
#pragma once

#include "hetcheck/Symbolic/Term.h"

namespace hetcheck::ordering {

/// The bytes [begin, end) of an object.
struct Span {
  Int begin = 0, end = 0;

  bool isEmpty() const { return end <= begin; }
  bool covers(Span other) const { return begin <= other.begin && other.end <= end; }
  Span operator&(Span other) const {
    return {std::max(begin, other.begin), std::min(end, other.end)};
  }
  Span operator+(Int shift) const { return {begin + shift, end + shift}; }
};

/// Disjoint spans, in order.
using Spans = std::vector<Span>;
void subtract(Spans &spans, Span removed);

} // namespace hetcheck::ordering
