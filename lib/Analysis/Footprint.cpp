#include "hetcheck/Analysis/Footprint.h"

#include <algorithm>

namespace hetcheck::ordering {
namespace {

constexpr Traits Unknown = trait::Data | trait::Lost | trait::HostLost | trait::Ticket |
                           trait::Real | trait::Polled | trait::Input | trait::Size;
constexpr Int Endless = Int(1) << AddressBits;
/// For one file: about two seconds of the solver, and one of bounding offsets.
constexpr std::uint64_t MaxSolverWork = 2'000'000;
constexpr std::uint64_t MaxShapes = 50'000;

/// The ids and counters that `condition` limits, as opposed to using them to index memory.
std::vector<Term> limitedBy(Term condition) {
  std::vector<Term> symbols;
  visit(condition, [&](Term part) {
    if (part.op() == Op::Symbol && part.has(trait::Varying)) symbols.push_back(part);
    return part.op() != Op::Apply && part.has(trait::Varying);
  });
  return symbols;
}

/// Pins to 0 the ids and counters that a lost stride multiplies.
///   image = load(path, &width, &height);
///   if (x < width && y < height) image[y * width + x] = 0;      // row 0 starts at byte 0
void keepFirstRow(Shape &shape) {
  TermMap<Term> pins;
  for (const Summand &summand : summandsOf(shape.offset)) {
    if (summand.monomial.op() != Op::Product || !summand.monomial.has(trait::HostLost)) continue;
    for (const Term symbol : limitedBy(summand.monomial))
      if (pins.try_emplace(symbol, symbol.terms().constant(0)).second)
        shape.guard = both(shape.guard, negation(symbol));
  }
  shape.offset = substitute(shape.offset, pins);
}

/// Whether a kernel has lost a part of it, as opposed to the host or a missing header.
bool isLostOnDevice(Term term) {
  bool isLost = false;
  visit(term, [&](Term part) {
    isLost |= isUnknown(part, trait::Lost) && !isUnknown(part, trait::Invented);
    return part.has(trait::Lost);
  });
  return isLost;
}

/// A count that stays 0 unless a lost test passes, which makes it a lost count.
///   int rows = 0;
///   if (readHeader(file) == 0) fscanf(file, "%d", &rows);
bool isSetByLostTest(Term term) {
  return term.op() == Op::Ite && !term.has(trait::Varying) &&
         term.operand(0).has(trait::HostLost) && (term.operand(1).is(0) || term.operand(2).is(0));
}

/// Whether it bounds a loop by two elements of a table. Some row is taken to have an entry.
///   for (int j = starts[row]; j < starts[row + 1]; ++j) sum += x[columns[j]];
bool boundsRowOfTable(Term test) {
  if (test.op() != Op::NonNegative) return false;
  const auto hasElement = [parts = summandsOf(test.operand(0))](Int sign) {
    return std::ranges::any_of(parts, [&](const Summand &part) {
      return part.coefficient == sign && part.monomial.op() != Op::Product &&
             part.monomial.has(trait::HostLost) && part.monomial.has(trait::Counter);
    });
  };
  return hasElement(1) && hasElement(-1);
}

/// Whether the first work-item or round passes a test, if all that the host lost in it is large.
///   if (i < count) ...        // it does
///   if (i >= split) ...       // it does not
bool admitsFirst(Term test, std::span<const Term> ids) {
  constexpr Int Large = 1024;
  if (ids.empty() || boundsRowOfTable(test)) return true;
  TermMap<Term> values;
  for (const Term id : ids) values[id] = test.terms().constant(0);
  visit(test, [&](Term part) {
    if (!isUnknown(part, trait::HostLost | trait::Invented) && !isSetByLostTest(part))
      return part.has(trait::HostLost | trait::Lost);
    values[part] = test.terms().constant(std::clamp(Large, part.range().low, part.range().high));
    return false;
  });
  return !substitute(test, values).is(0);
}

/// Weighs the part of a guard that was left out of the query because it holds unknown values.
void weigh(Term guard, bool isKernel, const Valuation &witness, Meeting &meeting) {
  bool needsData = false;
  for (const Term part : conjuncts(guard)) {
    if (!part.has(Unknown) || witness(part) == 1) continue;
    const std::vector<Term> limited = limitedBy(part);
    // A loop or grid of unknown length is taken to have a first element, and no more.
    const bool isFirst =
        std::ranges::all_of(limited,
                            [&](Term symbol) { return witness(symbol).value_or(0) == 0; }) &&
        admitsFirst(part, limited);
    const bool isLostFlag = isKernel && limited.empty() && part.has(trait::HostLost);
    if (!isFirst || isLostFlag || (isKernel ? part.has(trait::Lost) : isLostOnDevice(part)) ||
        witness(part) == 0)
      meeting.doubt = part.has(trait::Data) ? Doubt::Data : Doubt::Lost;
    needsData |= isKernel && part.has(Unknown & ~trait::HostLost);
  }
  meeting.dataDependent += needsData ? 1 : 0;
}

} // namespace

Term Frame::operator()(Term term) {
  if (!term || term.isConstant()) return term;
  const Term rest = substitution_(outer_ ? (*outer_)(term) : term);
  if (rest.isConstant() || rest.traits() != 0) return rest;
  const std::optional<Int> value = Valuation()(rest);
  return value ? rest.terms().constant(*value) : rest;
}

bool Shape::isPlaced() const { return size > 0 && !offset.has(Unknown); }

Footprints::Footprints(Context &context)
    : context_(context), firstWork_(context.solver().work()),
      byte_(context.terms().symbol("byte", {0, Endless}, trait::Counter)),
      rows_{context.terms().symbol("row", {0, Endless}, trait::Counter),
            context.terms().symbol("slice", {0, Endless}, trait::Counter)} {}

bool Footprints::isSpent() const {
  return isExhausted_ || context_.solver().work() - firstWork_ > MaxSolverWork ||
         shapes_ > MaxShapes;
}

// A stand-in for `symbol` that runs from 0 to below `count`.
Term Footprints::index(Term symbol, Int count) {
  if (count == 1) return context_.terms().constant(0);
  Term &narrow = indices_[{symbol.id(), count}];
  if (!narrow)
    narrow = context_.terms().symbol(symbol.declaration().name, {0, count - 1}, symbol.traits());
  return narrow;
}

Term Footprints::twin(Term term) {
  TermMap<Term> renaming;
  for (const Term symbol : symbolsOf(term))
    if (symbol.has(trait::Varying)) renaming[symbol] = context_.twinOf(symbol);
  return renaming.empty() ? term : substitute(term, renaming);
}

Footprints::Placed Footprints::placeAccess(const Touch &touch) {
  Frame &frame = *touch.frame;
  const Launch &launch = *touch.launch;
  TermMap<Term> ids;
  for (unsigned axis = 0; axis < 3; ++axis)
    for (const auto &[id, size] : {std::pair(launch.localId[axis], launch.blockSize[axis]),
                                   std::pair(launch.groupId[axis], launch.gridSize[axis])})
      if (const Term count = frame(size); id.op() == Op::Symbol && count.value() > 0 &&
                                          count.isConstant() && count.value() <= id.range().high)
        ids[id] = index(id, count.value());
  if (narrowed_.launch != &launch || narrowed_.ids != ids)
    narrowed_ = {&launch, ids, Substitution(ids)};
  const auto resolve = [&](Term term) {
    return ids.empty() ? frame(term) : narrowed_.substitution(frame(term));
  };
  return {resolve(touch.access->offset), resolve(touch.access->size),
          both(resolve(touch.access->guard), resolve(launch.facts))};
}

Footprints::Placed Footprints::place(const Touch &touch) {
  if (touch.access) return placeAccess(touch);
  Terms &terms = context_.terms();
  if (!touch.range) return {terms.constant(0), {}, terms.constant(1)};
  Frame &frame = *touch.frame;
  if (touch.kind == Touch::Kind::Release || touch.kind == Touch::Kind::Allocate)
    return {terms.constant(0), terms.constant(extentOf(touch.object, frame).end), touch.guard};
  Placed placed{touch.offset, frame(touch.range->size), touch.guard};
  for (std::size_t level = 0; level < touch.range->repeats.size() && placed.size; ++level) {
    const Term count = frame(touch.range->repeats[level].count);
    const Term pitch = frame(touch.range->repeats[level].pitch);
    if (!count.isConstant() || level >= rows_.size())
      placed.size = {};
    else if (count.value() <= 0)
      placed.guard = terms.constant(0);
    else if (pitch == placed.size)
      placed.size = pitch * count;
    else
      placed.offset = placed.offset + index(rows_[level], count.value()) * pitch;
  }
  return placed;
}

Span Footprints::extentOf(ObjectId object, Frame &frame) const {
  const Term size = frame(context_.object(object).size);
  return {0, size && size.isConstant() ? size.value() : Endless};
}

const Shape &Footprints::shapeOf(const Touch &touch) {
  if (touch.shape) return *touch.shape;
  const auto [offset, size, guard] = place(touch);
  Shape &shape = touch.shape.emplace(Shape{offset, guard});
  if (guard.is(0) || (size && size.range().high <= 0)) return shape;
  shape.hull = extentOf(touch.object, *touch.frame);
  if (!size) return shape;
  shape.size = size.isConstant() ? size.value() : 1;
  const auto bounds = [&](Term term) {
    if (term.isConstant() || isSpent()) return term.range();
    const auto [entry, isNew] = bounds_.try_emplace({term.id(), guard.id()});
    shapes_ += isNew ? 1 : 0;
    return isNew ? entry->second = boundsOf(term, guard) : entry->second;
  };
  const Interval starts = bounds(offset);
  const Int end = size.isConstant()   ? starts.high + size.value()
                  : size.has(Unknown) ? Endless
                                      : bounds(offset + size).high;
  shape.hull = shape.hull & Span{starts.low, starts.low > starts.high ? starts.low : end};
  return shape;
}

bool Footprints::coversAll(const Touch &touch) {
  // Whatever that size is.
  //   cudaMallocHost(&image, bytes);   cudaMemcpyAsync(image, device, bytes, toHost, stream);
  if (touch.range && touch.range->size && touch.offset.is(0) &&
      touch.range->size == context_.object(touch.object).size)
    return true;
  const Span extent = extentOf(touch.object, *touch.frame);
  const bool isAll = touch.kind == Touch::Kind::Release || extent.end != Endless;
  const auto hasUnknownEnd = [&](Term test) {
    return test.has(Unknown) && (touch.access || !limitedBy(test).empty());
  };
  if (touch.range && touch.kind != Touch::Kind::Release && touch.range->size &&
      (*touch.frame)(touch.range->size).has(Unknown))
    return false;
  // What lies behind a lost pointer may be several allocations.
  return isAll && context_.object(touch.object).space != Space::Unknown &&
         shapeOf(touch).isPlaced() && hullOf(touch).covers(extent) &&
         std::ranges::none_of(conjuncts(shapeOf(touch).guard), hasUnknownEnd);
}

Meeting Footprints::meet(const Touch &first, Span window, const Touch *second, Int shift) {
  const Meeting meeting = meetIn(Rows::All, first, window, second, shift);
  const auto hasLostStride = [&](const Touch *touch) {
    return touch && shapeOf(*touch).offset.has(trait::HostLost);
  };
  if (meeting.doubt != Doubt::Lost || (!hasLostStride(&first) && !hasLostStride(second)))
    return meeting;
  const Meeting inFirst = meetIn(Rows::First, first, window, second, shift);
  return inFirst.doubt == Doubt::None ? inFirst : meeting;
}

Meeting Footprints::meetIn(Rows rows, const Touch &first, Span window, const Touch *second,
                           Int shift) {
  window = window & hullOf(first);
  if (second) window = window & (hullOf(*second) + -shift);
  if (window.isEmpty()) return {};
  Meeting meeting{Doubt::None, window.begin};
  const Span asked = window;
  Terms &terms = context_.terms();
  std::vector<Term> query;
  std::vector<std::pair<Term, bool>> guards;
  for (const Touch *touch : {&first, second}) {
    if (!touch) continue;
    Shape shape = shapeOf(*touch);
    if (rows == Rows::First) keepFirstRow(shape);
    const Touch *other = touch == &first ? second : &first;
    const bool isSecond = !guards.empty();
    const Term guard = isSecond ? twin(shape.guard) : shape.guard;
    guards.emplace_back(guard, touch->access != nullptr);
    for (const Term part : conjuncts(guard))
      if (!part.has(Unknown)) query.push_back(part);
    // An index that comes from data surely hits only what covers the whole object.
    const bool hitsAnyway = shape.size > 0 && (!other || coversAll(*other)) &&
                            asked.covers(hullOf(*touch) + (isSecond ? -shift : 0));
    if (touch->isOneOfSeveral || (!shape.isPlaced() && !hitsAnyway))
      meeting.doubt = touch->isOneOfSeveral           ? Doubt::OnePointer
                      : shape.offset.has(trait::Data) ? Doubt::Data
                                                      : Doubt::Lost;
    if (!shape.isPlaced()) continue;
    const Term start = (isSecond ? twin(shape.offset) - shift : shape.offset);
    if (start.isConstant())
      window = window & Span{start.value(), start.value() + shape.size};
    else
      query.insert(query.end(), {le(start, byte_), lt(byte_, start + shape.size)});
  }
  if (window.isEmpty()) return {Doubt::Lost, meeting.byte};

  meeting.byte = window.begin;
  Valuation witness;
  if (!query.empty()) {
    if (isSpent()) return {};
    query.insert(query.end(),
                 {le(terms.constant(window.begin), byte_), lt(byte_, terms.constant(window.end))});
    Solution solution = context_.solver().solve(allOf(terms, query));
    if (solution.answer != Answer::Sat) return {};
    witness = std::move(solution.witness);
    meeting.byte = witness(byte_).value_or(window.begin);
  }
  for (const auto &[guard, isKernel] : guards) weigh(guard, isKernel, witness, meeting);
  return meeting;
}

void Footprints::addGuesses(const Scenario &scenario, const Touch &touch,
                            std::set<std::uint32_t> &ids) {
  if (scenario.guessed.empty()) return;
  std::vector<Term> terms;
  if (touch.access) terms = {touch.access->offset, touch.access->guard, touch.launch->facts};
  if (touch.range) {
    terms = {touch.range->address, touch.range->size};
    for (const ByteRange::Repeat &repeat : touch.range->repeats)
      terms.insert(terms.end(), {repeat.count, repeat.pitch});
    // Only a loop's bound says which bytes are meant; other conditions say whether any are.
    if (touch.bound)
      for (const Term part : conjuncts(touch.bound))
        if (part.has(trait::Counter)) terms.push_back(part);
  }
  TermMap<Term> settled = scenario.values;
  for (const Term symbol : scenario.guessed) settled.erase(symbol);
  Substitution substitution(settled);
  for (const Term term : terms) {
    if (!term) continue;
    for (const Term symbol : symbolsOf(substitution(term)))
      if (scenario.values.contains(symbol)) ids.insert(symbol.id());
  }
}

} // namespace hetcheck::ordering
