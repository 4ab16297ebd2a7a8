#include "hetcheck/Geometry/Rules.h"

#include <array>
#include <cstddef>

namespace hetcheck::geometry {
namespace {

constexpr std::array table{
    Rules{.api = Api::BufferRect,
          .sliceTerm = SliceTerm::Bytes,
          .zeroTerm = ZeroTerm::Refused,
          .hasOrigins = true,
          .packsRows = true,
          .packsSlices = true,
          .hasBufferPitchRules = true},
    Rules{.api = Api::Image,
          .sliceTerm = SliceTerm::Bytes,
          .zeroTerm = ZeroTerm::Refused,
          .hasOrigins = true,
          .packsRows = true,
          .packsSlices = true},
    // ur_api.h also wants room for the last row's padding. SYCL does not, and passes such copies
    // on.
    Rules{.api = Api::Usm2D, .zeroTerm = ZeroTerm::HeightRefused},
    Rules{.api = Api::Sycl2D},
    Rules{.api = Api::Memcpy2D},
    Rules{.api = Api::Memcpy3D,
          .sliceTerm = SliceTerm::Rows,
          .hasOrigins = true,
          .packsRows = true,
          .ignoresLonePitch = true},
    Rules{.api = Api::Memcpy3DBatch,
          .sliceTerm = SliceTerm::Rows,
          .zeroTerm = ZeroTerm::Refused,
          .packsRows = true,
          .packsSlices = true},
    Rules{.api = Api::Memset2D, .ignoresLonePitch = true},
    Rules{.api = Api::Memset3D, .sliceTerm = SliceTerm::Rows, .ignoresLonePitch = true},
    Rules{.api = Api::Driver2D, .hasOrigins = true, .packsRows = true, .pitchHoldsOrigin = true},
    Rules{.api = Api::Driver3D,
          .sliceTerm = SliceTerm::Rows,
          .hasOrigins = true,
          .packsRows = true,
          .packsSlices = true,
          .pitchHoldsOrigin = true},
    Rules{.api = Api::LevelZero,
          .sliceTerm = SliceTerm::Bytes,
          .zeroTerm = ZeroTerm::DepthMeans2D,
          .hasOrigins = true,
          .packsRows = true,
          .packsSlices = true},
};

constexpr bool isIndexedByApi() {
  for (std::size_t index = 0; index < table.size(); ++index)
    if (static_cast<std::size_t>(table[index].api) != index) return false;
  return table.back().api == Api::LevelZero;
}
static_assert(isIndexedByApi());

} // namespace

const Rules &rulesOf(Api api) { return table[static_cast<std::size_t>(api)]; }

} // namespace hetcheck::geometry
