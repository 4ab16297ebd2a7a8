// Joins the contents of memory from two branches.
#include "Cells.h"
#include "hetcheck/Machine/Machine.h"

namespace hetcheck {
namespace {

/// A merged value larger than this is replaced by an unknown.
constexpr std::uint32_t MaxMergedSize = 20000;

using Kind = Background::Kind;

bool isSame(const Cell &a, const Cell &b) {
  if (a.offset != b.offset || a.size != b.size || a.value != b.value) return false;
  return a.value || *a.background == *b.background;
}

/// Whether all that `other` has there, apart from scalars, is what the stretch holds.
///   struct Grid { int sizes[3] = {}; float *cells = nullptr; };
///   if (hasHalo) halo = makeGrid(rows, columns);       // sizes[2] is 0 either way
bool sharesBackground(const Cell &stretch, const Contents &other) {
  std::int64_t covered = 0;
  for (const Cell &cell : other.overlapping(stretch.offset, stretch.size)) {
    if (!cell.value && *cell.background != *stretch.background) return false;
    covered += std::min(cell.end(), stretch.end()) - std::max(cell.offset, stretch.offset);
  }
  return covered == stretch.size || other.rest == *stretch.background;
}

} // namespace

ContentsRef Machine::mergeContents(Term condition, const Contents &then,
                                   const Contents &otherwise) {
  ContentsRef result = new Contents;
  // Reading what was never written is undefined, so the other side's contents serve for both.
  const bool isSameRest = then.rest == otherwise.rest || otherwise.rest.kind == Kind::Undefined;
  if (isSameRest)
    result->rest = then.rest;
  else
    result->rest = then.rest.kind == Kind::Undefined
                       ? otherwise.rest
                       : havocked({&then, &otherwise}, condition.traits() & trait::Lost);
  const auto isUndefined = [](const Contents &in, const Cell &cell) {
    const std::span<const Cell> cells = in.overlapping(cell.offset, cell.size);
    if (cells.empty()) return in.rest.kind == Kind::Undefined;
    return cells.size() == 1 && !cells[0].value && cells[0].background->kind == Kind::Undefined;
  };
  // Stretches first, so that scalars of either side lie on top of them.
  for (const bool scalars : {false, true}) {
    for (const Contents *side : {&then, &otherwise}) {
      const Contents &other = side == &then ? otherwise : then;
      for (const Cell &cell : side->cells) {
        if (static_cast<bool>(cell.value) != scalars) continue;
        const std::span<const Cell> twins = other.overlapping(cell.offset, cell.size);
        const bool hasTwin = twins.size() == 1 && twins[0].offset == cell.offset &&
                             twins[0].size == cell.size && twins[0].value && cell.value;
        if (hasTwin && side == &otherwise) continue;
        if ((twins.size() == 1 && isSame(twins[0], cell)) || isUndefined(other, cell) ||
            (!cell.value && cell.background->kind == Kind::Zero && sharesBackground(cell, other))) {
          result->put(cell);
        } else if (!cell.value) {
          if (cell.background->kind != Kind::Undefined || twins.empty())
            result->put(stretch(cell.offset, cell.size, havocked({&then, &otherwise})));
        } else {
          const Term theirs = read(other, cell.offset, cell.type);
          Term value = side == &then ? choose(condition, cell.value, theirs)
                                     : choose(condition, theirs, cell.value);
          if (value.size() > (run().isConcrete ? MaxConcreteSize : MaxMergedSize) &&
              !cell.type.isPointer())
            value = unknowns_.havoc(cell.type, std::array{value});
          result->put({cell.offset, cell.size,
                       value.tagged(cell.value.tag() == theirs.tag() ? theirs.tag() : Tag()),
                       cell.type});
        }
      }
    }
  }
  return result;
}

Store Machine::mergeStores(Term condition, const Store &then, const Store &otherwise) {
  Store result = then;
  const auto combine = [&](ObjectId object, const ContentsRef &first, const ContentsRef &second) {
    if (first != second) result.slot(object) = mergeContents(condition, *first, *second);
  };
  for (const auto &[object, contents] : otherwise.beyond(then))
    if (const ContentsRef *own = contentsIn(then, object))
      combine(object, ContentsRef(*own), contents);
    else
      result.slot(object) = contents;
  for (const auto &[object, contents] : then.beyond(otherwise))
    if (const ContentsRef *initial = otherwise.find(object) ? nullptr : initial_.find(object))
      combine(object, contents, ContentsRef(*initial));
  return result;
}

} // namespace hetcheck
