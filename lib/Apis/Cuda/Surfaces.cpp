// Reads and writes of surfaces. Each surface object stands for memory of its own.
#include "Cuda.h"
#include "Lanes.h"

namespace hetcheck {
using namespace clang;
namespace {

/// A surface's layout is hidden, so it is given this one: bytes in a row, rows, and layers or
/// faces.
constexpr std::array<Int, 3> Extents{Int(1) << 18, Int(1) << 15, Int(1) << 11};

class Surfaces : public Api {
public:
  void beginEntry() override { memory_.clear(); }

  Outcome access(Call &call) {
    ApiContext &api = call.api;
    const bool stores = call.name.ends_with("write");
    // The value, or where it goes, comes before the surface; the boundary mode comes last.
    const std::size_t handle = call.resultType->isVoidType() ? 1 : 0;
    if (call.size() < handle + 3 || call.size() > handle + 2 + Extents.size()) return {};
    const Term surface = call.value(handle);
    Term offset = api.constant(0);
    Term isInside = api.constant(1);
    for (std::size_t axis = call.size() - handle - 2; axis-- > 0;) {
      const Term index = call.value(handle + 1 + axis);
      offset = offset * Extents[axis] + index;
      isInside =
          both(isInside, both(le(api.constant(0), index), lt(index, api.constant(Extents[axis]))));
    }
    const QualType texel = handle == 0 ? call.resultType
                           : stores    ? call.arguments[0].type
                                       : call.arguments[0].type->getPointeeType();
    if (texel.isNull()) return {};
    const Term size = api.constant(api.sizeOf(texel));
    const Term value = stores ? api.digest(call.arguments[0])
                              : api.unknowns().dependingOn("texel", WordType.range(), trait::Data,
                                                           dependenciesOf(std::array{offset}));
    // A loop of the host may choose the surface, but one of the kernel may not.
    const bool varies =
        llvm::any_of(api.varying(), [&](Term symbol) { return contains(surface, symbol); });
    if (surface.isConstant() || varies || surface.has(trait::Lost) || objectAt(offset.value()) != 0)
      api.gap("a surface that was not followed", false);
    else
      api.branch(isInside, [&] {
        api.touch(memoryOf(api, surface) + offset, size,
                  stores ? AccessKind::Write : AccessKind::Read, value);
      });
    if (handle == 0) return varyingResult(call, value);
    if (!stores) api.setContents(call.value(0), size, Fill::Data);
    return Done;
  }

private:
  Term memoryOf(ApiContext &api, Term surface) {
    Term &address = memory_[surface];
    if (!address) address = api.allocate(Space::Unknown, "the surface", {}, Fill::Data);
    return address;
  }

  TermMap<Term> memory_;
};

} // namespace

void addSurfaces(ApiContext &api) {
  auto surfaces = std::make_unique<Surfaces>();
  std::string names;
  for (const char *shape :
       {"1D", "2D", "3D", "1DLayered", "2DLayered", "Cubemap", "CubemapLayered"})
    for (const char *verb : {"read ", "write "}) names.append("surf").append(shape).append(verb);
  api.on(names, inKernels([all = surfaces.get()](Call &call) { return all->access(call); }));
  api.add(std::move(surfaces));
}

} // namespace hetcheck
