// OpenCL, both in front of the loader and as a layer inside it.
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#include <CL/cl_layer.h>

#include "Apis/Buffers.h"
#include "Hook.h"
#include "Launch/Output.h"

#include <algorithm>
#include <cstring>

namespace hetcheck::runtime {
namespace {

using namespace buffers;

constexpr ErrorCodes errorCodes{CL_INVALID_VALUE, CL_INVALID_OPERATION};

/// The functions under the layer, and the layer's own. The loader sets them up before any call.
constinit cl_icd_dispatch below{};
constinit cl_icd_dispatch layer{};
constinit std::atomic<const void *> layeredLoader = nullptr;

void createdBuffer(cl_mem buffer, cl_context, cl_mem_flags, size_t size, auto...) {
  addHandle(buffer, {.size = size});
}

void createdBufferWithProperties(cl_mem buffer, cl_context context, const cl_mem_properties *,
                                 auto... rest) {
  createdBuffer(buffer, context, rest...);
}

void createdSubBuffer(cl_mem buffer, cl_mem, cl_mem_flags, cl_buffer_create_type type,
                      const void *region, auto...) {
  if (type == CL_BUFFER_CREATE_TYPE_REGION && region)
    addHandle(buffer, {.size = static_cast<const cl_buffer_region *>(region)->size});
}

/// Asks whichever has just made the image: the functions under the layer, or one of the loaders.
size_t pixelSizeOf(cl_mem image) {
  static constinit NextFunction next("clGetImageInfo");
  const auto isCallee = [](auto *...functions) {
    return ((reinterpret_cast<const void *>(functions) == Callee::current()) || ...);
  };
  auto *getInfo = isCallee(below.clCreateImage, below.clCreateImageWithProperties,
                           below.clCreateImage2D, below.clCreateImage3D)
                      ? below.clGetImageInfo
                      : next.besideCallee<decltype(clGetImageInfo)>();
  size_t pixel = 0;
  if (getInfo) getInfo(image, CL_IMAGE_ELEMENT_SIZE, sizeof pixel, &pixel, nullptr);
  return pixel;
}

void addImage(cl_mem image, size_t width, size_t rows, size_t slices) {
  addHandle(image, arrayAllocation(pixelSizeOf(image), width, rows, slices));
}

void addImage(cl_mem image, const cl_image_desc *shape) {
  // Mipmaps and arrays of 1D images give other meanings to origins and pitches.
  if (!shape || shape->num_mip_levels > 1 || shape->image_type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
    return addHandle(image, {});
  const cl_mem_object_type type = shape->image_type;
  const bool is1D = type == CL_MEM_OBJECT_IMAGE1D || type == CL_MEM_OBJECT_IMAGE1D_BUFFER;
  size_t slices = type == CL_MEM_OBJECT_IMAGE3D ? shape->image_depth : 1;
  if (type == CL_MEM_OBJECT_IMAGE2D_ARRAY) slices = shape->image_array_size;
  addImage(image, shape->image_width, is1D ? 1 : shape->image_height, slices);
}

void createdImage(cl_mem image, cl_context, cl_mem_flags, const cl_image_format *,
                  const cl_image_desc *shape, auto...) {
  addImage(image, shape);
  // The specification's rule on the slice pitch does not name 1D image buffers.
  if (shape &&
      (shape->image_type == CL_MEM_OBJECT_IMAGE1D || shape->image_type == CL_MEM_OBJECT_IMAGE2D))
    markFlatImage(image);
}

void createdImageWithProperties(cl_mem image, cl_context context, const cl_mem_properties *,
                                auto... rest) {
  createdImage(image, context, rest...);
}

void createdImage2D(cl_mem image, cl_context, cl_mem_flags, const cl_image_format *, size_t width,
                    size_t rows, auto...) {
  addImage(image, width, rows, 1);
  markFlatImage(image);
}

void createdImage3D(cl_mem image, cl_context, cl_mem_flags, const cl_image_format *, size_t width,
                    size_t rows, size_t slices, auto...) {
  addImage(image, width, rows, slices);
}

Verdict fillImage(const char *name, cl_command_queue, cl_mem image, const void * /*colour*/,
                  const size_t *origin, const size_t *region, auto...) {
  if (!arePresent(origin, region)) return Verdict::Proceed;
  return inspectImageCopy(name, xyz(region), {}, arrayOperand(image, xyz(origin), Unit::Elements));
}

Verdict copyImageToBuffer(const char *name, cl_command_queue, cl_mem image, cl_mem buffer,
                          const size_t *origin, const size_t *region, size_t offset, auto...) {
  if (!arePresent(origin, region)) return Verdict::Proceed;
  return inspectImageCopy(name, xyz(region), arrayOperand(image, xyz(origin), Unit::Elements),
                          bufferOperand(buffer, {offset, 0, 0}, 0, 0));
}

Verdict copyBufferToImage(const char *name, cl_command_queue, cl_mem buffer, cl_mem image,
                          size_t offset, const size_t *origin, const size_t *region, auto...) {
  if (!arePresent(origin, region)) return Verdict::Proceed;
  return inspectImageCopy(name, xyz(region), bufferOperand(buffer, {offset, 0, 0}, 0, 0),
                          arrayOperand(image, xyz(origin), Unit::Elements));
}

} // namespace

#define HETCHECK_OPENCL_ENTRY_POINTS(X)                                                            \
  X(clCreateBuffer, 5, Acquire, createdBuffer)                                                     \
  X(clCreateBufferWithProperties, 6, Acquire, createdBufferWithProperties)                         \
  X(clCreateSubBuffer, 5, Acquire, createdSubBuffer)                                               \
  X(clCreateImage, 6, Acquire, createdImage)                                                       \
  X(clCreateImageWithProperties, 7, Acquire, createdImageWithProperties)                           \
  X(clCreateImage2D, 8, Acquire, createdImage2D)                                                   \
  X(clCreateImage3D, 10, Acquire, createdImage3D)                                                  \
  X(clRetainMemObject, 1, Acquire, retainHandle)                                                   \
  X(clReleaseMemObject, 1, Release, releaseHandle)                                                 \
  X(clEnqueueReadBufferRect, 14, Copy, transferRect<Transfer::Read>)                               \
  X(clEnqueueWriteBufferRect, 14, Copy, transferRect<Transfer::Write>)                             \
  X(clEnqueueCopyBufferRect, 13, Copy, copyRect)                                                   \
  X(clEnqueueReadImage, 11, Copy, transferImage<Transfer::Read>)                                   \
  X(clEnqueueWriteImage, 11, Copy, transferImage<Transfer::Write>)                                 \
  X(clEnqueueCopyImage, 9, Copy, copyImage)                                                        \
  X(clEnqueueFillImage, 8, Copy, fillImage)                                                        \
  X(clEnqueueCopyImageToBuffer, 9, Copy, copyImageToBuffer)                                        \
  X(clEnqueueCopyBufferToImage, 9, Copy, copyBufferToImage)

#define HETCHECK_PRELOAD(symbol, arity, moment, observer)                                          \
  HETCHECK_HOOK(symbol, decltype(symbol), arity, moment, observer)
HETCHECK_OPENCL_ENTRY_POINTS(HETCHECK_PRELOAD)

} // namespace hetcheck::runtime

using namespace hetcheck::runtime;

[[gnu::visibility("default")]] cl_int clGetLayerInfo(cl_layer_info name, size_t room, void *value,
                                                     size_t *size) {
  const auto answer = [&](const auto &fact) {
    if (value && room < sizeof fact) return CL_INVALID_VALUE;
    if (value) std::memcpy(value, &fact, sizeof fact);
    if (size) *size = sizeof fact;
    return CL_SUCCESS;
  };
  if (name == CL_LAYER_API_VERSION) return answer(cl_layer_api_version{CL_LAYER_API_VERSION_100});
  return name == CL_LAYER_NAME ? answer("hetcheck") : CL_INVALID_VALUE;
}

[[gnu::visibility("default")]] cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch *target,
                                                  cl_uint *layerEntries,
                                                  const cl_icd_dispatch **layerDispatch) {
  if (!target || !layerEntries || !layerDispatch) return CL_INVALID_VALUE;
  // There is one table of functions below, so a second mention in OPENCL_LAYERS is declined, and so
  // is a second loader.
  const void *loader = keepLoaded(__builtin_return_address(0));
  if (const void *first = nullptr; !layeredLoader.compare_exchange_strong(first, loader)) {
    if (first != loader)
      printToStderr("hetcheck: warning: a second OpenCL loader is watched by preloading alone\n");
    return CL_INVALID_OPERATION;
  }
  *layerEntries = std::min<cl_uint>(entries, sizeof below / sizeof(void *));
  std::memcpy(&below, target, *layerEntries * sizeof(void *));
  layer = below;
#define HETCHECK_LAYER(symbol, arity, moment, observer)                                            \
  if (below.symbol)                                                                                \
    layer.symbol = [](HETCHECK_PARAMETERS(decltype(symbol), arity)) {                              \
      return HETCHECK_INTERCEPT(#symbol, arity, moment, observer, below.symbol);                   \
    };
  HETCHECK_OPENCL_ENTRY_POINTS(HETCHECK_LAYER)
  *layerDispatch = &layer;
  return CL_SUCCESS;
}
