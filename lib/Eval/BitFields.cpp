#include "BitFields.h"

#include <bit>

namespace hetcheck {

std::optional<BitField> BitField::inKernel(ApiContext &api, const clang::Expr &place,
                                           Term address) {
  const clang::FieldDecl *field = api.launch() ? place.getSourceBitField() : nullptr;
  if (!field || field->getParent()->isInvalidDecl() || field->getParent()->isDependentType() ||
      !field->hasConstantIntegerBitWidth() || !address.isConstant() ||
      !api.isOwn(api.objectIdOf(address)))
    return std::nullopt;
  const auto shift = static_cast<unsigned>(field->getASTContext().getFieldOffset(field) % 8);
  const unsigned width = field->getBitWidthValue();
  const unsigned bytes = (shift + width + 7) / 8;
  const ScalarType unit{ScalarType::Kind::Integer, static_cast<std::uint8_t>(bytes), false};
  if (!std::has_single_bit(bytes) || bytes > WordType.bytes ||
      api.peek(address, unit).has(trait::Lost | trait::Data | trait::Real))
    return std::nullopt;
  return BitField(api, address, unit, shift, width);
}

Term BitField::load(ScalarType type) const {
  const Int bias = type.isSigned ? values_ / 2 : 0;
  return floorMod(floorDiv(api_.peek(address_, unit_), api_.constant(step_)) + bias,
                  api_.constant(values_)) -
         bias;
}

void BitField::store(Term value) const {
  const Term change = floorMod(value, api_.constant(values_)) - load(unit_);
  api_.poke(address_, api_.peek(address_, unit_) + change * step_, unit_);
}

} // namespace hetcheck
