// Texture objects. One over linear memory is a handle that knows those bytes; the others stand for
// arrays, which no kernel's pointer reaches.
#include "Cuda.h"
#include "Runtime.h"
#include "Spelling.h"

namespace hetcheck {
using namespace clang;
namespace {

struct LinearTexture {
  Term address, bytes;
  /// Null if its rows are pitched, and so read by coordinates that are not followed.
  Term texelBytes;
};
/// By handle.
using LinearTextures = std::map<ObjectId, LinearTexture>;

Outcome create(Call &call) {
  ApiContext &api = call.api;
  const Fields resource(call, 1);
  const std::optional<Argument> type = resource.find("resType");
  const StringRef kind = type ? enumerator(type->type, resource["resType"]) : "";
  const bool isLinear = kind.ends_with("Linear");
  if (!isLinear && !kind.ends_with("Pitch2D")) return {};
  const Fields memory = resource.member("res").member(isLinear ? "linear" : "pitch2D");
  const Fields channels = memory.member("desc");
  LinearTexture texture{memory["devPtr"], isLinear ? memory["sizeInBytes"]
                                                   : memory["pitchInBytes"] * memory["height"]};
  if (const Term bits = channels["x"] + channels["y"] + channels["z"] + channels["w"];
      isLinear && bits.isConstant() && bits.value() > 0)
    texture.texelBytes = floorDiv(bits, api.constant(8));
  // Where in such memory a kernel reads is not known, and nor is what else the memory holds.
  if (const MemoryObject *object = api.objectOf(texture.address);
      !isLinear && (!object || object->space == Space::Unknown))
    return {};
  const Term handle = api.newHandle("texture");
  // For a kernel that has no body, which may use what its arguments lead to.
  api.poke(handle, texture.address, PointerType);
  api.shared<LinearTextures>()[api.objectIdOf(handle)] = texture;
  giveBack(call, 0, handle);
  return api.constant(0);
}

/// A fetch beyond the texture gives 0 and touches nothing.
void readLinear(Call &call, const LinearTexture &texture, std::size_t firstCoordinate) {
  ApiContext &api = call.api;
  const bool isExact = texture.texelBytes && call.name == "tex1Dfetch";
  const Term size = isExact ? texture.texelBytes : api.constant(1);
  const Term offset = isExact ? call.value(firstCoordinate) * size : api.lost(UnsignedType);
  api.branch(both(le(api.constant(0), offset), le(offset + size, texture.bytes)),
             [&] { api.touch(texture.address + offset, size, AccessKind::Read); });
}

Outcome fetch(Call &call) {
  ApiContext &api = call.api;
  // The result goes through a pointer, which comes first, or else is returned.
  const bool isStored = call.resultType->isVoidType();
  const std::size_t handle = isStored ? 1 : 0;
  if (call.size() < handle + 2 || (isStored && !call.arguments[0].type->isPointerType())) return {};
  std::vector<Term> place;
  for (const Argument &argument : llvm::drop_begin(call.arguments, handle))
    place.push_back(api.digest(argument));
  const LinearTextures &textures = api.shared<LinearTextures>();
  for (const Target &target : targetsOf(place[0]))
    if (const auto found = textures.find(target.object); found != textures.end())
      api.branch(target.condition, [&] { readLinear(call, found->second, handle + 1); });

  const QualType type = isStored ? call.arguments[0].type->getPointeeType() : call.resultType;
  const Term texel = api.unknowns().dependingOn(
      "texel", ApiContext::isScalar(type) ? api.scalarType(type).range() : WordType.range(),
      trait::Data, dependenciesOf(place));
  if (!isStored && !call.result) return texel;
  const Term result = isStored ? api.temporary(type) : call.result;
  api.deriveContents(result, api.sizeOf(type), std::array{texel});
  if (isStored) api.copy(call.value(0), result, api.constant(api.sizeOf(type)));
  return Done;
}

} // namespace

void addTextures(ApiContext &api) {
  onHostQuery(api, "@CreateTextureObject", create, Relevance::Plain);
  api.on("tex1D* tex2D* tex3D* texCubemap*", inKernels(fetch));
}

} // namespace hetcheck
