// One description of a 2D or 3D copy or fill, whichever API it was made through.
#pragma once

#include <cstdint>
#include <optional>

namespace hetcheck::geometry {

/// Entry points that share their rules. Rules.h says what each family demands.
enum class Api : std::uint8_t {
  /// clEnqueue{Read,Write,Copy}BufferRect, and their twins in Unified Runtime and PI.
  BufferRect,
  /// Reads, writes, copies and fills of images in OpenCL, Unified Runtime and PI.
  Image,
  /// urEnqueueUSM{Memcpy,Fill}2D and piextUSMEnqueue*2D.
  Usm2D,
  /// ext_oneapi_{memcpy,copy,memset,fill}2d.
  Sycl2D,
  /// {cuda,hip}Memcpy2D, with the forms for arrays.
  Memcpy2D,
  /// {cuda,hip}Memcpy3D, with the peer and graph forms.
  Memcpy3D,
  /// One copy of {cuda,cu}Memcpy3DBatchAsync.
  Memcpy3DBatch,
  /// {cuda,hip}Memset2D, cuMemsetD2D* and memset nodes of graphs.
  Memset2D,
  /// {cuda,hip}Memset3D.
  Memset3D,
  /// cuMemcpy2D, hipMemcpyParam2D and hipDrvMemcpy2DUnaligned.
  Driver2D,
  /// cuMemcpy3D, with the peer and graph forms, and hipDrvMemcpy3D.
  Driver3D,
  /// zeCommandListAppendMemoryCopyRegion.
  LevelZero,
};

/// Three terms with the contiguous axis first: y counts rows and z counts slices.
struct Xyz {
  std::uint64_t x = 0;
  std::uint64_t y = 0;
  std::uint64_t z = 0;
  bool operator==(const Xyz &) const = default;
};

/// What is known of the memory on one side. A rule that needs a missing fact is not applied.
struct Allocation {
  /// In bytes.
  std::optional<std::uint64_t> size;
  /// Bytes from one row to the next, as allocated.
  std::optional<std::uint64_t> pitch;
  /// Bytes of data in a row, without the padding.
  std::optional<std::uint64_t> rowWidth;
  /// Rows in one slice.
  std::optional<std::uint64_t> rows;
  std::optional<std::uint64_t> slices;
  /// Bytes of the smallest thing that a copy should not cut: a scalar, not a struct of several.
  std::optional<std::uint64_t> elementSize;
  /// The program promised this shape, so every copy is held to it. Otherwise the shape only
  /// exposes well-known slips, since memory may be viewed in any way that stays inside it.
  bool isDeclared = false;
  /// A 1D or 2D image of OpenCL, as opposed to a volume or an array of images.
  bool isFlat = false;
  bool operator==(const Allocation &) const = default;
};

/// The source or the destination, with its terms as the call gave them.
struct Side {
  /// Bytes from the start of the allocation to the pointer that was passed.
  std::int64_t offset = 0;
  Xyz origin;
  std::uint64_t rowPitch = 0;
  /// From one slice to the next, in bytes or in rows as `Rules::sliceTerm` says.
  std::uint64_t slicePitch = 0;
  /// Bytes that one step of `origin.x` stands for: 1 where the API counts bytes.
  std::uint64_t originUnit = 1;
  /// Bytes that one step of `rowPitch` stands for.
  std::uint64_t pitchUnit = 1;
  /// An image or CUDA array: it has no pitches, and each axis has its own bound.
  bool isArray = false;
  Allocation allocation;
  bool operator==(const Side &) const = default;
};

enum class Role : std::uint8_t { Source, Destination };

struct Rect {
  Api api = Api::BufferRect;
  /// Width, height and depth. The depth of a 2D call is 1.
  Xyz region{0, 0, 1};
  /// Bytes that one step of `region.x` stands for: 1 where the API counts bytes.
  std::uint64_t widthUnit = 1;
  /// Absent for a fill.
  std::optional<Side> source;
  Side destination;
  /// Both sides lie in one allocation, so their offsets can be compared.
  bool sharesAllocation = false;
  bool operator==(const Rect &) const = default;

  /// Null for the source of a fill.
  const Side *side(Role role) const {
    if (role == Role::Destination) return &destination;
    return source ? &*source : nullptr;
  }
};

} // namespace hetcheck::geometry
