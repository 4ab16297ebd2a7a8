// The rects of OpenCL, and of Unified Runtime and PI, which keep its order of arguments.
#include "Rect.h"

#include <llvm/ADT/StringExtras.h>

namespace hetcheck::rect {
namespace {

using geometry::Api;

/// The positions of one side's arguments. 0, the queue's, stands for none.
struct End {
  std::size_t address = 0, origin = 0, rowPitch = 0, slicePitch = 0;
};

struct Form {
  llvm::StringRef names;
  Api api;
  /// Of the three terms; for a 2D call, of the width before the height.
  std::size_t region;
  End source, destination;
};

constexpr std::array Forms{
    Form{"clEnqueueReadBufferRect urEnqueueMemBufferReadRect piEnqueueMemBufferReadRect",
         Api::BufferRect, 5, End{1, 3, 6, 7}, End{10, 4, 8, 9}},
    Form{"clEnqueueWriteBufferRect urEnqueueMemBufferWriteRect piEnqueueMemBufferWriteRect",
         Api::BufferRect, 5, End{10, 4, 8, 9}, End{1, 3, 6, 7}},
    Form{"clEnqueueCopyBufferRect urEnqueueMemBufferCopyRect piEnqueueMemBufferCopyRect",
         Api::BufferRect, 5, End{1, 3, 6, 7}, End{2, 4, 8, 9}},
    Form{"clEnqueueReadImage urEnqueueMemImageRead piEnqueueMemImageRead", Api::Image, 4, End{1, 3},
         End{7, 0, 5, 6}},
    Form{"clEnqueueWriteImage urEnqueueMemImageWrite piEnqueueMemImageWrite", Api::Image, 4,
         End{7, 0, 5, 6}, End{1, 3}},
    Form{"clEnqueueCopyImage urEnqueueMemImageCopy piEnqueueMemImageCopy", Api::Image, 5, End{1, 3},
         End{2, 4}},
    Form{"clEnqueueFillImage piEnqueueMemImageFill", Api::Image, 4, End{}, End{1, 3}},
    Form{"urEnqueueUSMMemcpy2D piextUSMEnqueueMemcpy2D", Api::Usm2D, 6, End{4, 0, 5}, End{2, 0, 3}},
    Form{"urEnqueueUSMFill2D piextUSMEnqueueFill2D", Api::Usm2D, 5, End{}, End{1, 0, 2}},
    Form{"piextUSMEnqueueMemset2D", Api::Usm2D, 4, End{}, End{1, 0, 2}},
};

/// Three words: an array, a struct, or a pointer to either.
Axes termsAt(Call &call, std::size_t index) {
  ApiContext &api = call.api;
  const Argument &argument = call.arguments[index];
  const Term address = ApiContext::isScalar(argument.type) ? call.value(index) : argument.term;
  Axes terms;
  for (unsigned axis = 0; axis < 3; ++axis) {
    terms[axis] = api.peek(address + Int(axis) * WordType.bytes);
    // A number that was written into the array is no quantity of the program's.
    const Term own =
        api.named(terms[axis].tagged({}), address + Int(axis) * WordType.bytes, WordType);
    if (Tag tag = terms[axis].tag(); tag.rank == 0 && tag.extent == own.tag().extent) {
      tag.extent = 0;
      terms[axis] = terms[axis].tagged(tag);
    }
  }
  return terms;
}

RectSide sideAt(Call &call, const End &end, Api api) {
  const Argument &memory = call.arguments[end.address];
  RectSide side{ApiContext::isScalar(memory.type) ? call.value(end.address) : memory.term};
  if (end.origin != 0) side.origin = termsAt(call, end.origin);
  if (end.rowPitch != 0) side.rowPitch = call.value(end.rowPitch);
  if (end.slicePitch != 0) side.slicePitch = call.value(end.slicePitch);
  side.isArray = side.originInElements = api == Api::Image && end.origin != 0;
  return side;
}

/// In an array of 1D images the region's rows are images, and the host's slice pitch lies between
/// them. An image that was not seen to be made may be one if the region has one slice.
void stepByImages(ApiContext &api, RectCopy &copy) {
  RectSide &host = copy.destination.isArray ? *copy.source : copy.destination;
  const RectSide &image = copy.destination.isArray ? copy.destination : *copy.source;
  const std::map<ObjectId, RectLayout> &layouts = api.rects().layouts;
  const auto layout = layouts.find(api.objectIdOf(image.address));
  if (layout == layouts.end() ? !copy.region[2].is(1) : !layout->second.isArrayOfRows) return;
  if (layout != layouts.end() && !host.slicePitch.is(0))
    host.rowPitch = ite(host.slicePitch, host.slicePitch, host.rowPitch);
  host.slicePitch = {};
}

void observe(Call &call, llvm::StringRef name, const Form &form) {
  const bool is2D = form.api == Api::Usm2D;
  if (call.size() <= std::max({form.region + (is2D ? 1 : 0), form.source.address,
                               form.destination.address, form.destination.slicePitch}))
    return;
  RectCopy copy{.api = form.api,
                .region = is2D ? Axes{call.value(form.region), call.value(form.region + 1)}
                               : termsAt(call, form.region),
                .widthInElements = form.api == Api::Image,
                .destination = sideAt(call, form.destination, form.api)};
  if (form.source.address != 0) copy.source = sideAt(call, form.source, form.api);
  if (form.api == Api::Image && copy.source && copy.source->isArray != copy.destination.isArray)
    stepByImages(call.api, copy);
  record(call.api, name, std::move(copy));
}

/// The buffer's side is packed, and starts at a byte offset.
Outcome observeImageAndBuffer(Call &call) {
  if (call.size() < 6) return std::nullopt;
  const bool toBuffer = call.name.ends_with("Buffer");
  const RectSide image = sideAt(call, toBuffer ? End{1, 3} : End{2, 4}, Api::Image);
  const RectSide buffer{toBuffer ? call.value(2) + call.value(5) : call.value(1) + call.value(3)};
  record(call.api, call.name,
         {.api = Api::Image,
          .region = termsAt(call, toBuffer ? 4 : 5),
          .widthInElements = true,
          .source = toBuffer ? image : buffer,
          .destination = toBuffer ? buffer : image});
  return std::nullopt;
}

/// Nothing else models these calls, so all that matters of their memory is its size.
void addAllocator(ApiContext &api, llvm::StringRef names, std::size_t size, std::size_t result) {
  api.on(names, [size, result](Call &call) -> Outcome {
    ApiContext &own = call.api;
    if (own.launch() || call.size() <= result) return std::nullopt;
    const Term bytes = call.value(size);
    const Term address = own.allocate(Space::Managed, "the allocation", bytes, Fill::Data);
    own.objectOf(address)->elementSize = bytes.tag().unitBytes;
    own.store(call.value(result), PointerType, address);
    return own.constant(0);
  });
}

/// The bytes of a pixel of a cl_image_format; 0 for the packed and the rarer formats.
std::uint32_t pixelBytes(ApiContext &api, Term format) {
  constexpr Int FirstOrder = 0x10B0;
  constexpr Int FirstType = 0x10D0;
  // From CL_R to CL_LUMINANCE, and from CL_SNORM_INT8 to CL_FLOAT.
  constexpr std::array<std::uint32_t, 10> Channels{1, 1, 2, 2, 0, 4, 4, 4, 1, 1};
  constexpr std::array<std::uint32_t, 15> Bytes{1, 2, 1, 2, 0, 0, 0, 1, 2, 4, 1, 2, 4, 2, 4};
  const auto look = [&](std::span<const std::uint32_t> table, Term address, Int first) {
    const Int index = api.peek(address, UnsignedType).constant().value_or(0) - first;
    return index >= 0 && index < Int(table.size()) ? table[static_cast<std::size_t>(index)] : 0;
  };
  return look(Channels, format, FirstOrder) * look(Bytes, format + UnsignedType.bytes, FirstType);
}

} // namespace

void setImageLayout(Call &call, Term address) {
  // The values of cl_mem_object_type.
  enum Type : std::uint16_t { Plane = 0x10F1, Volume, PlaneArray, Line, LineArray };
  ApiContext &api = call.api;
  const std::size_t format = call.name.ends_with("Properties") ? 3 : 2;
  if (!call.name.starts_with("clCreateImage") || call.size() < format + 4) return;
  const Term one = api.constant(1);
  RectLayout layout{.unit = pixelBytes(api, call.value(format))};
  if (call.name.ends_with("D")) {
    layout.extent = {call.value(3), call.value(4), call.name.ends_with("3D") ? call.value(5) : one};
    layout.isFlat = call.name.ends_with("2D");
    return setLayout(api, address, layout);
  }
  const auto field = [&](llvm::StringRef name) {
    return api.fieldValue(call.value(format + 1), call.arguments[format + 1].type->getPointeeType(),
                          name);
  };
  if (!call.arguments[format + 1].type->isPointerType() || !field("num_mip_levels").is(0)) return;
  const Int type = field("image_type").constant().value_or(0);
  if (type < Plane || type > LineArray) return;
  layout.isFlat = type == Plane || type == Line;
  layout.isArrayOfRows = type == LineArray;
  layout.extent = {field("image_width"),
                   type == Line ? one
                                : field(type == LineArray ? "image_array_size" : "image_height"),
                   type == Volume       ? field("image_depth")
                   : type == PlaneArray ? field("image_array_size")
                                        : one};
  setLayout(api, address, layout);
}

void addOpenClRects(ApiContext &api) {
  for (const Form &form : Forms)
    for (const llvm::StringRef name : llvm::split(form.names, ' '))
      api.on((name + " <" + name + ">").str(),
             [&form, name](Call &call) -> Outcome {
               observe(call, name, form);
               return std::nullopt;
             },
             Relevance::Relevant);
  api.on("clEnqueueCopyImageToBuffer clEnqueueCopyBufferToImage", observeImageAndBuffer,
         Relevance::Relevant);
  addAllocator(api, "urMemBufferCreate <urMemBufferCreate>", 2, 4);
  addAllocator(api, "piMemBufferCreate <piMemBufferCreate>", 2, 4);
  addAllocator(api, "urUSMHostAlloc <urUSMHostAlloc>", 3, 4);
  addAllocator(api, "urUSMDeviceAlloc <urUSMDeviceAlloc> urUSMSharedAlloc <urUSMSharedAlloc>", 4,
               5);
  addAllocator(api, "piextUSMHostAlloc <piextUSMHostAlloc>", 3, 0);
  addAllocator(api,
               "piextUSMDeviceAlloc <piextUSMDeviceAlloc> piextUSMSharedAlloc "
               "<piextUSMSharedAlloc>",
               4, 0);
}

} // namespace hetcheck::rect
