// The bit-fields of a work-item's own variables, from which descriptors are put together.
#pragma once

#include "hetcheck/Eval/ApiContext.h"

namespace hetcheck {

class BitField {
public:
  /// Nothing unless `place`, at `address`, is such a field, and its bytes hold an integer that is
  /// known.
  static std::optional<BitField> inKernel(ApiContext &api, const clang::Expr &place, Term address);

  Term load(ScalarType type) const;
  void store(Term value) const;

private:
  BitField(ApiContext &api, Term address, ScalarType unit, unsigned shift, unsigned width)
      : api_(api), address_(address), unit_(unit), step_(Int(1) << shift),
        values_(Int(1) << width) {}

  ApiContext &api_;
  Term address_;
  /// Of the bytes that hold it.
  ScalarType unit_;
  /// What 1 in the field is in those, and how many values it has.
  Int step_, values_;
};

} // namespace hetcheck
