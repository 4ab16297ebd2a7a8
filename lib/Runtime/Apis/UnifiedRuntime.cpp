// Unified Runtime, the layer under DPC++'s SYCL.
#include <ur_api.h>

#include "Apis/Buffers.h"
#include "Hook.h"

namespace hetcheck::runtime {
namespace {

using namespace buffers;

constexpr ErrorCodes errorCodes{UR_RESULT_ERROR_INVALID_SIZE, UR_RESULT_ERROR_UNINITIALIZED};

void createdBuffer(ur_context_handle_t, ur_mem_flags_t, size_t size, const ur_buffer_properties_t *,
                   ur_mem_handle_t *buffer) {
  addHandle(*buffer, {.size = size});
}

void createdSubBuffer(ur_mem_handle_t, ur_mem_flags_t, ur_buffer_create_type_t,
                      const ur_buffer_region_t *region, ur_mem_handle_t *buffer) {
  addHandle(*buffer, {.size = region->size});
}

void createdImage(ur_context_handle_t, ur_mem_flags_t, const ur_image_format_t *,
                  const ur_image_desc_t *shape, void *, ur_mem_handle_t *image) {
  static constinit NextFunction next("urMemImageGetInfo");
  auto *getInfo = next.besideCallee<decltype(urMemImageGetInfo)>();
  const bool is3D = shape->type == UR_MEM_TYPE_IMAGE3D;
  const bool hasRows = is3D || shape->type == UR_MEM_TYPE_IMAGE2D;
  size_t pixel = 0;
  if (getInfo && (hasRows || shape->type == UR_MEM_TYPE_IMAGE1D) && shape->numMipLevel <= 1)
    getInfo(*image, UR_IMAGE_INFO_ELEMENT_SIZE, sizeof pixel, &pixel, nullptr);
  addHandle(*image, arrayAllocation(pixel, shape->width, hasRows ? shape->height : 1,
                                    is3D ? shape->depth : 1));
}

void addUsm(void *pointer, const geometry::Allocation &allocation, hetcheck_space space) {
  addPointer(reinterpret_cast<std::uintptr_t>(pointer), allocation, space, Owner::UnifiedRuntime);
}

void allocatedOnHost(ur_context_handle_t, const ur_usm_desc_t *, ur_usm_pool_handle_t, size_t size,
                     void **pointer) {
  addUsm(*pointer, {.size = size}, HETCHECK_SPACE_HOST);
}

void allocatedOnDevice(ur_context_handle_t, ur_device_handle_t, const ur_usm_desc_t *,
                       ur_usm_pool_handle_t, size_t size, void **pointer) {
  addUsm(*pointer, {.size = size}, HETCHECK_SPACE_DEVICE);
}

void freeing(ur_context_handle_t, void *pointer) {
  removePointer(reinterpret_cast<std::uintptr_t>(pointer));
}

Verdict copyUsm(const char *name, ur_queue_handle_t, bool /*blocking*/, void *to, size_t toPitch,
                const void *from, size_t fromPitch, size_t width, size_t height, auto...) {
  return inspect({name,
                  Api::Usm2D,
                  {width, height, 1},
                  pointerOperand(from, HETCHECK_SPACE_UNKNOWN, {}, fromPitch),
                  pointerOperand(to, HETCHECK_SPACE_UNKNOWN, {}, toPitch)});
}

Verdict fillUsm(const char *name, ur_queue_handle_t, void *to, size_t pitch, size_t /*patternSize*/,
                const void * /*pattern*/, size_t width, size_t height, auto...) {
  return inspect({name,
                  Api::Usm2D,
                  {width, height, 1},
                  {},
                  pointerOperand(to, HETCHECK_SPACE_UNKNOWN, {}, pitch)});
}

} // namespace

// Entry points that end in Exp are left alone: their parameters change between releases.
#define HETCHECK_UR(symbol, arity, moment, observer)                                               \
  HETCHECK_HOOK(symbol, decltype(symbol), arity, moment, observer)
HETCHECK_UR(urMemBufferCreate, 5, Acquire, createdBuffer)
HETCHECK_UR(urMemBufferPartition, 5, Acquire, createdSubBuffer)
HETCHECK_UR(urMemImageCreate, 6, Acquire, createdImage)
HETCHECK_UR(urMemRetain, 1, Acquire, retainHandle)
HETCHECK_UR(urMemRelease, 1, Release, releaseHandle)
HETCHECK_UR(urUSMHostAlloc, 5, Acquire, allocatedOnHost)
HETCHECK_UR(urUSMDeviceAlloc, 6, Acquire, allocatedOnDevice)
HETCHECK_UR(urUSMSharedAlloc, 6, Acquire, allocatedOnDevice)
HETCHECK_UR(urUSMFree, 2, Release, freeing)
HETCHECK_UR(urEnqueueMemBufferReadRect, 14, Copy, transferRect<Transfer::Read>)
HETCHECK_UR(urEnqueueMemBufferWriteRect, 14, Copy, transferRect<Transfer::Write>)
HETCHECK_UR(urEnqueueMemBufferCopyRect, 13, Copy, copyRect)
HETCHECK_UR(urEnqueueMemImageRead, 11, Copy, transferImage<Transfer::Read>)
HETCHECK_UR(urEnqueueMemImageWrite, 11, Copy, transferImage<Transfer::Write>)
HETCHECK_UR(urEnqueueMemImageCopy, 9, Copy, copyImage)
HETCHECK_UR(urEnqueueUSMMemcpy2D, 11, Copy, copyUsm)
HETCHECK_UR(urEnqueueUSMFill2D, 10, Copy, fillUsm)

} // namespace hetcheck::runtime
