/* The C interface of libhetcheck_rt.so. Every function may be called from any thread.
 * All terms here are x-first: the contiguous axis, then rows, then slices. */
#ifndef HETCHECK_RUNTIME_SHIM_H
#define HETCHECK_RUNTIME_SHIM_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* ---- Declaring shapes ---- */

struct hetcheck_shape {
  /* In bytes. */
  uint64_t element_size;
  /* Elements in a row, rows in a slice, and slices. Zero rows or slices stand for 1. */
  uint64_t x, y, z;
  /* Bytes from one row to the next. Zero means the allocation's pitch, or else packed rows. */
  uint64_t row_pitch;
};

/* After one of these three, every copy on the memory is held to the shape. They return 0, or -1
 * for a shape that is empty or does not fit; that is reported and fails the run. */

/* For a handle such as a cl_mem. Lasts until the handle is released. */
int hetcheck_declare_buffer(const void *handle, const struct hetcheck_shape *shape);
/* For host or device memory that starts at `pointer`. Lasts until the memory is freed. Memory on
 * the stack is never freed in that sense: call hetcheck_undeclare before it goes out of scope. */
int hetcheck_declare_memory(const void *pointer, const struct hetcheck_shape *shape);
/* For every buffer and device allocation of exactly the shape's size that has no shape of its
 * own. Meant for memory whose handle a runtime keeps to itself, such as a sycl::buffer's. */
int hetcheck_declare_by_size(const struct hetcheck_shape *shape);

void hetcheck_undeclare(const void *handle_or_pointer);
void hetcheck_undeclare_by_size(const struct hetcheck_shape *shape);

/* ---- Copies ---- */

enum hetcheck_space {
  /* The source of a fill. */
  HETCHECK_SPACE_NONE = 0,
  HETCHECK_SPACE_HOST = 1,
  HETCHECK_SPACE_DEVICE = 2,
  HETCHECK_SPACE_UNKNOWN = 3
};

struct hetcheck_side {
  enum hetcheck_space space;
  /* Whether `memory` is a handle rather than a pointer. */
  int is_handle;
  const void *memory;
  /* Bytes, rows, slices. */
  uint64_t origin[3];
  /* In bytes. */
  uint64_t row_pitch, slice_pitch;
};

struct hetcheck_copy {
  /* The name of the entry point. */
  const char *call;
  /* Bytes, rows, slices. */
  uint64_t region[3];
  struct hetcheck_side source, destination;
};

/* ---- Recording ---- */

/* In bytes, or 0 if unknown. */
struct hetcheck_allocation {
  uint64_t size, row_width, row_pitch;
};

struct hetcheck_record {
  /* Default pitches are filled in, and a pointer into an allocation counts towards the origin. */
  struct hetcheck_copy copy;
  struct hetcheck_allocation source_allocation, destination_allocation;
  /* "rect-geometry" or "reversed-axes" and what is wrong, or two nulls for a valid copy. */
  const char *check, *message;
};

enum {
  /* Violations go into the recording alone: they are not printed and do not fail the run. */
  HETCHECK_EXPECT_VIOLATIONS = 1
};

struct hetcheck_recording;

/* Starts to record the copies of every thread. Recordings may overlap. Null if out of memory. */
struct hetcheck_recording *hetcheck_recording_begin(unsigned flags);
/* The number of copies made. Only the first 65536 are kept. */
uint64_t hetcheck_recording_count(const struct hetcheck_recording *recording);
/* Null if that copy was not kept. The record and its strings last as long as the recording. */
const struct hetcheck_record *hetcheck_recording_get(const struct hetcheck_recording *recording,
                                                     uint64_t index);
void hetcheck_recording_end(struct hetcheck_recording *recording);

/* ---- For a runtime's own plug-in table ---- */

/* Tell the shim the size in bytes behind a handle, and when the handle is gone. */
void hetcheck_buffer_created(const void *handle, uint64_t size);
void hetcheck_buffer_destroyed(const void *handle);

/* Checks a copy by the rules of clEnqueueCopyBufferRect, so zero pitches mean packed. Returns 0 if
 * the copy may be made, or -1 if it would overrun memory. Either way, call hetcheck_copy_end on the
 * same thread afterwards. Calls of the API below, made between the two, are the same copy. */
int hetcheck_copy_begin(const struct hetcheck_copy *copy);
void hetcheck_copy_end(void);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
