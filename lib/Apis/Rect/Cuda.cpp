// The rects of CUDA's runtime and driver APIs and of HIP, and the shapes of their arrays.
#include "Cuda/Runtime.h"
#include "Rect.h"

#include <llvm/ADT/StringExtras.h>

namespace hetcheck::rect {
namespace {

using geometry::Api;

/// The values of CUmemorytype.
constexpr Int HostMemory = 1;
constexpr Int ArrayMemory = 3;
/// The position of the parameters in a call that adds a node to a graph.
constexpr std::size_t NewNode = 4;
constexpr Int MaxPixelBytes = 16;

RectSide linear(Call &call, std::size_t index) {
  return {.address = call.value(index), .rowPitch = call.value(index + 1)};
}

RectSide array(Call &call, std::size_t index) {
  return {.address = call.value(index),
          .origin = {call.value(index + 1), call.value(index + 2)},
          .isArray = true};
}

RectCopy copy2D(Call &call, RectSide to, RectSide from, std::size_t width) {
  return {.api = Api::Memcpy2D,
          .region = {call.value(width), call.value(width + 1)},
          .source = from,
          .destination = to};
}

RectCopy fill2D(Call &call) {
  const std::uint32_t unit = call.name.contains("D32") ? 4 : call.name.contains("D16") ? 2 : 1;
  return {.api = Api::Memset2D,
          .region = {call.value(3), call.value(4)},
          .widthInElements = unit > 1,
          .elementSize = unit,
          .destination = linear(call, 0)};
}

Axes extentOf(const Fields &extent) { return {extent["width"], extent["height"], extent["depth"]}; }

RectSide pitched(const Fields &pointer) {
  return {.address = pointer["ptr"], .rowPitch = pointer["pitch"], .slicePitch = pointer["ysize"]};
}

RectCopy fill3D(Call &call) {
  return {.api = Api::Memset3D,
          .region = extentOf(Fields(call, 2)),
          .destination = pitched(Fields(call, 0))};
}

std::optional<RectCopy> copy3D(const Fields &parameters, bool isHip) {
  bool isClear = true;
  const auto end = [&](const std::string &name) {
    RectSide side = pitched(parameters.member(name + "Ptr"));
    if (const Term handle = parameters[name + "Array"]; !handle.is(0)) {
      isClear &= side.address.is(0);
      side = {.address = handle, .isArray = true, .originInElements = true};
    }
    const Fields position = parameters.member(name + "Pos");
    side.origin = {position["x"], position["y"], position["z"]};
    return side;
  };
  RectCopy copy{.api = Api::Memcpy3D,
                .region = extentOf(parameters.member("extent")),
                .source = end("src"),
                .destination = end("dst")};
  copy.widthInElements = copy.source->isArray || copy.destination.isArray;
  // CUDA's runtime scales a pointer's position by the array's element too, whatever its manual
  // says.
  if (!isHip)
    copy.source->originInElements = copy.destination.originInElements = copy.widthInElements;
  return isClear ? std::optional(copy) : std::nullopt;
}

std::optional<RectCopy> driverCopy(const Fields &terms, bool isHip) {
  const bool is3D = terms.find("Depth").has_value();
  bool isClear = true;
  const auto end = [&](const std::string &name) {
    const Term type = terms[name + "MemoryType"];
    const Term host = terms[name + "Host"];
    const Term device = terms[name + "Device"];
    // HIP's releases number the kinds of memory differently, so there the pointer tells.
    isClear &= isHip ? host.is(0) || device.is(0) : type.isConstant();
    RectSide side{
        .origin = {terms[name + "XInBytes"], terms[name + "Y"], is3D ? terms[name + "Z"] : Term()},
        .isArray = isHip ? host.is(0) && device.is(0) : type.is(ArrayMemory)};
    if (side.isArray) {
      side.address = terms[name + "Array"];
      return side;
    }
    side.address = (isHip ? !host.is(0) : type.is(HostMemory)) ? host : device;
    side.rowPitch = terms[name + "Pitch"];
    if (is3D) side.slicePitch = terms[name + "Height"];
    return side;
  };
  RectCopy copy{.api = is3D ? Api::Driver3D : Api::Driver2D,
                .region = {terms["WidthInBytes"], terms["Height"], is3D ? terms["Depth"] : Term()},
                .source = end("src"),
                .destination = end("dst")};
  return isClear ? std::optional(copy) : std::nullopt;
}

std::optional<RectCopy> fillNode(const Fields &terms) {
  const Term unit = terms["elementSize"];
  if (!unit.is(1) && !unit.is(2) && !unit.is(4)) return std::nullopt;
  return RectCopy{.api = Api::Memset2D,
                  .region = {terms["width"], terms["height"]},
                  .widthInElements = !unit.is(1),
                  .elementSize = static_cast<std::uint32_t>(unit.value()),
                  .destination = {.address = terms["dst"], .rowPitch = terms["pitch"]}};
}

/// One operation of a batch. With no array in it, its elements are bytes.
std::optional<RectCopy> batchCopy(const Fields &operation) {
  constexpr Int PointerOperand = 1;
  constexpr Int ArrayOperand = 2;
  bool isClear = true;
  const auto end = [&](llvm::StringRef name) -> RectSide {
    const Fields operand = operation.member(name);
    isClear &= operand["type"].is(PointerOperand) || operand["type"].is(ArrayOperand);
    if (operand["type"].is(PointerOperand)) {
      const Fields pointer = operand.member("op").member("ptr");
      return {.address = pointer["ptr"],
              .rowPitch = pointer["rowLength"],
              .slicePitch = pointer["layerHeight"]};
    }
    const Fields held = operand.member("op").member("array");
    const Fields offset = held.member("offset");
    return {.address = held["array"],
            .origin = {offset["x"], offset["y"], offset["z"]},
            .isArray = true,
            .originInElements = true};
  };
  RectSide source = end("src");
  RectSide destination = end("dst");
  const bool hasArray = source.isArray || destination.isArray;
  source.pitchInElements = destination.pitchInElements = hasArray;
  if (!isClear) return std::nullopt;
  return RectCopy{.api = Api::Memcpy3DBatch,
                  .region = extentOf(operation.member("extent")),
                  .widthInElements = hasArray,
                  .source = source,
                  .destination = destination};
}

Outcome observeBatch(Call &call) {
  constexpr Int MaxOperations = 64;
  const Term count = call.value(0);
  if (call.size() < 2 || !call.arguments[1].type->isPointerType() || !count.isConstant())
    return std::nullopt;
  const clang::QualType type = call.arguments[1].type->getPointeeType();
  for (Int index = 0; index < std::min(count.value(), MaxOperations); ++index) {
    Call one = call;
    one.arguments[1] = {call.value(1) + index * call.api.sizeOf(type), type, true};
    if (std::optional<RectCopy> copy = batchCopy(Fields(one, 1)))
      record(call.api, apiName(call), std::move(*copy));
  }
  return std::nullopt;
}

/// Observes each of `names` and its twin that ends in `Async`.
void observe(ApiContext &api, llvm::StringRef names,
             const std::function<std::optional<RectCopy>(Call &)> &describe) {
  for (const llvm::StringRef name : llvm::split(names, ' '))
    onHostQuery(api, (name + " " + name + "Async").str(), [describe](Call &call) -> Outcome {
      if (std::optional<RectCopy> copy = describe(call))
        record(call.api, apiName(call), std::move(*copy));
      return std::nullopt;
    });
}

/// The parameters of a call that adds or changes a node of a graph.
Fields nodeParameters(Call &call) {
  return {call, call.name.contains("Add") ? NewNode : call.name.contains("Exec") ? 2U : 1U};
}

/// `make_cudaExtent` and its like take their struct's fields in order.
Outcome makeStruct(Call &call) {
  const clang::RecordDecl *type = call.resultType->getAsRecordDecl();
  if (!type || !call.result) return std::nullopt;
  ApiContext &api = call.api;
  for (const auto [index, field] : llvm::enumerate(type->fields()))
    api.poke(call.result + api.offsetOf(*field), call.value(index),
             api.scalarType(field->getType()));
  return Done;
}

/// The template form describes its type as one channel, which gives the right size of a pixel.
Outcome makeChannels(Call &call) {
  ApiContext &api = call.api;
  const clang::TemplateArgumentList *types = call.callee->getTemplateSpecializationArgs();
  const bool isTyped = types && types->size() == 1 && call.size() == 0 &&
                       types->get(0).getKind() == clang::TemplateArgument::Type;
  if (!call.result || (!isTyped && call.size() != 5)) return std::nullopt;
  api.setContents(call.result, api.constant(api.sizeOf(call.resultType)), Fill::Lost);
  for (unsigned channel = 0; channel < 4; ++channel)
    api.poke(call.result + Int(channel) * IntType.bytes,
             !isTyped       ? call.value(channel)
             : channel == 0 ? api.constant(8 * api.sizeOf(types->get(0).getAsType()))
                            : api.constant(0),
             IntType);
  return Done;
}

/// The bytes of one channel of a CUarray_format; 0 for the packed and compressed formats.
Int channelBytes(Term format) {
  constexpr std::array<std::pair<Int, Int>, 8> Sizes{
      {{0x01, 1}, {0x02, 2}, {0x03, 4}, {0x08, 1}, {0x09, 2}, {0x0a, 4}, {0x10, 2}, {0x20, 4}}};
  for (const auto &[value, bytes] : Sizes)
    if (format.is(value)) return bytes;
  return 0;
}

} // namespace

void setArrayLayout(Call &call, Term address) {
  ApiContext &api = call.api;
  const Fields format(call, 1);
  RectLayout layout;
  Term bytes;
  if (call.name.contains("Create")) {
    layout.extent = {format["Width"], format["Height"],
                     format.find("Depth") ? format["Depth"] : api.constant(0)};
    bytes = format["NumChannels"] * channelBytes(format["Format"]);
  } else {
    layout.extent = call.name.contains("3D") ? extentOf(Fields(call, 2))
                                             : Axes{call.value(2), call.value(3), api.constant(0)};
    bytes = floorDiv(format["x"] + format["y"] + format["z"] + format["w"], api.constant(8));
  }
  // An array of fewer dimensions has 0 for the others.
  for (Term &extent : layout.extent)
    if (!extent.isConstant() || extent.is(0))
      extent = maximum(extent, api.constant(1)).tagged(extent.tag());
  const bool isKnown = bytes.isConstant() && bytes.value() > 0 && bytes.value() <= MaxPixelBytes;
  layout.unit = isKnown ? static_cast<std::uint32_t>(bytes.value()) : 0;
  setLayout(api, address, layout);
}

void addCudaRects(ApiContext &api) {
  observe(api, "@Memcpy2D",
          [](Call &call) { return copy2D(call, linear(call, 0), linear(call, 2), 4); });
  observe(api, "@Memcpy2DToArray",
          [](Call &call) { return copy2D(call, array(call, 0), linear(call, 3), 5); });
  observe(api, "@Memcpy2DFromArray",
          [](Call &call) { return copy2D(call, linear(call, 0), array(call, 2), 5); });
  observe(api, "@Memcpy2DArrayToArray",
          [](Call &call) { return copy2D(call, array(call, 0), array(call, 3), 6); });
  observe(api, "@Memset2D cuMemsetD2D8 cuMemsetD2D16 cuMemsetD2D32", fill2D);
  observe(api, "@Memset3D", fill3D);
  observe(api, "@Memcpy3D cudaMemcpy3DPeer",
          [](Call &call) { return copy3D(Fields(call, 0), isHip(call)); });
  observe(api,
          "cuMemcpy2D cuMemcpy2DUnaligned cuMemcpy3D cuMemcpy3DPeer hipMemcpyParam2D "
          "hipDrvMemcpy2DUnaligned hipDrvMemcpy3D",
          [](Call &call) { return driverCopy(Fields(call, 0), isHip(call)); });
  observe(api, "@GraphAddMemcpyNode @GraphMemcpyNodeSetParams @GraphExecMemcpyNodeSetParams",
          [](Call &call) { return copy3D(nodeParameters(call), isHip(call)); });
  observe(api, "cuGraphAddMemcpyNode cuGraphMemcpyNodeSetParams cuGraphExecMemcpyNodeSetParams",
          [](Call &call) { return driverCopy(nodeParameters(call), false); });
  observe(api,
          "@GraphAddMemsetNode @GraphMemsetNodeSetParams @GraphExecMemsetNodeSetParams "
          "cuGraphAddMemsetNode cuGraphMemsetNodeSetParams cuGraphExecMemsetNodeSetParams",
          [](Call &call) { return fillNode(nodeParameters(call)); });
  onHostQuery(api, "cudaMemcpy3DBatchAsync cuMemcpy3DBatchAsync", observeBatch);
  api.on("make_cudaExtent make_cudaPos make_cudaPitchedPtr make_hipExtent make_hipPos "
         "make_hipPitchedPtr",
         makeStruct);
  api.on("cudaCreateChannelDesc hipCreateChannelDesc", makeChannels);
}

} // namespace hetcheck::rect
