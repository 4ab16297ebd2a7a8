// Reading a small array whose elements are known, at an index that is not.
#include "Cells.h"
#include "hetcheck/Machine/Machine.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVectorExtras.h>

#include <algorithm>

namespace hetcheck {
namespace {

/// One formula for `values` in their `index`: a straight line, plus the elements of an array along
/// such lines. Null if there is none.
///   for (int i = 0; i < 16; ++i)
///     rows[i] = indices[first + i * step] * width;
Term formulaOf(std::span<const Term> values, Term index) {
  const Term step = values[1] - values[0];
  if (std::ranges::adjacent_find(values, [&](Term a, Term b) { return b - a != step; }) ==
      values.end())
    return values[0] + step * index;
  const auto elementIn = [](Term value) {
    Term found;
    visit(value, [&](Term part) {
      if (!found && part.op() == Op::Apply && part.operands().size() == 1 && part.has(trait::Data))
        found = part;
      return !found && part.has(trait::Data);
    });
    return found;
  };
  const Term first = elementIn(values[0]);
  std::vector<Term> positions;
  for (const Term value : values) {
    const Term element = elementIn(value);
    if (!first || !element || &element.declaration() != &first.declaration() ||
        substitute(values[0], {{first, element}}) != value)
      return {};
    positions.push_back(element.operand(0));
  }
  const Term position = formulaOf(positions, index);
  return position
             ? substitute(values[0],
                          {{first, index.terms().apply(first.declaration(), std::array{position})}})
             : Term();
}

/// The element at `offset`, if one formula gives all those of a long table of `size` bytes.
/// Otherwise null.
Term elementByFormula(const Contents &contents, Term offset, ScalarType type,
                      std::optional<std::int64_t> size) {
  constexpr std::size_t MinCells = 9;
  const auto &cells = contents.cells;
  const auto isElement = [&](const Cell &cell) { return cell.value && cell.type == type; };
  if (type.isPointer() || cells.size() < MinCells || size != std::ssize(cells) * type.bytes ||
      !llvm::all_of(cells, isElement))
    return {};
  return formulaOf(llvm::map_to_vector(cells, std::mem_fn(&Cell::value)),
                   floorDiv(offset, offset.terms().constant(type.bytes)));
}

} // namespace

std::optional<Term> Machine::readTable(const Contents &contents, Term offset, ScalarType type,
                                       Term size) {
  if (contents.cells.empty() || contents.cells.size() > MaxTableCells || type.isReal()) return {};
  const std::optional<std::int64_t> end = smallConstant(size);
  if (const Term element = elementByFormula(contents, offset, type, end)) return element;
  Term result;
  std::int64_t covered = 0;
  for (const Cell &cell : llvm::reverse(contents.cells)) {
    if (!cell.value) return std::nullopt;
    covered += cell.size;
    if (cell.size != type.bytes || cell.type.isReal()) continue;
    const Term isHere = eq(offset, constant(cell.offset));
    if (isHere.is(0)) continue;
    if (!result && contents.rest.kind != Background::Kind::Undefined && covered != end &&
        !(end && contents.cells.size() * cell.size == static_cast<std::size_t>(*end)))
      result = readBackground(contents.rest, offset, type);
    result = result ? ite(isHere, cell.value, result) : cell.value;
  }
  return result ? std::optional(result) : std::nullopt;
}

} // namespace hetcheck
