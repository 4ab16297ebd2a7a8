#include "Packing.h"

#include <bit>

namespace hetcheck {
namespace {

/// Taking data apart would only make its terms longer.
bool isExact(const Cell &cell) {
  constexpr std::uint32_t MaxSize = 40;
  return cell.value && cell.type.kind == ScalarType::Kind::Integer && cell.size <= WordType.bytes &&
         cell.value.size() <= MaxSize && objectAt(cell.value.value()) == 0 &&
         !cell.value.has(trait::Data | trait::Lost | trait::HostLost | trait::Real |
                         trait::Pending);
}

/// The bytes of a cell from `from` up to `to`, with no sign.
Term bytesOf(const Cell &cell, std::int64_t from, std::int64_t to) {
  Terms &terms = cell.value.terms();
  return floorMod(floorDiv(cell.value, terms.constant(Int(1) << (8 * (from - cell.offset)))),
                  terms.constant(Int(1) << (8 * (to - from))));
}

} // namespace

Term packedAt(const Contents &contents, std::int64_t offset, ScalarType type) {
  if (type.kind != ScalarType::Kind::Integer || type.bytes > WordType.bytes) return {};
  Term sum;
  std::int64_t next = offset;
  for (const Cell &cell : contents.overlapping(offset, type.bytes)) {
    if (!isExact(cell) || cell.offset > next) return {};
    const std::int64_t end = std::min(cell.end(), offset + type.bytes);
    const Term part = bytesOf(cell, next, end) * (Int(1) << (8 * (next - offset)));
    sum = sum ? sum + part : part;
    next = end;
  }
  if (next != offset + type.bytes) return {};
  const Int half = Int(1) << (8 * type.bytes - 1);
  return type.isSigned ? floorMod(sum + half, sum.terms().constant(2 * half)) - half : sum;
}

void cutAround(Contents &contents, std::int64_t offset, std::int64_t size) {
  for (const std::int64_t edge : {offset, offset + size}) {
    const std::span<const Cell> found = contents.overlapping(edge, 1);
    if (found.empty() || found[0].offset == edge || !isExact(found[0])) continue;
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): `put` replaces the original.
    const Cell whole = found[0];
    for (std::int64_t from = whole.offset; from < whole.end();) {
      const auto bytes =
          std::bit_floor(static_cast<std::uint8_t>((from < edge ? edge : whole.end()) - from));
      contents.put({from,
                    bytes,
                    bytesOf(whole, from, from + bytes),
                    {ScalarType::Kind::Integer, bytes, false}});
      from += bytes;
    }
  }
}

} // namespace hetcheck
