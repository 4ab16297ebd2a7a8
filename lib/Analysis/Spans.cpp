#include "hetcheck/Analysis/Spans.h"

#include <algorithm>

namespace hetcheck::ordering {

void subtract(Spans &spans, Span removed) {
  if (removed.isEmpty()) return;
  Spans rest;
  for (const Span span : spans)
    for (const Span part :
         {span & Span{span.begin, removed.begin}, span & Span{removed.end, span.end}})
      if (!part.isEmpty()) rest.push_back(part);
  spans = std::move(rest);
}

} // namespace hetcheck::ordering
