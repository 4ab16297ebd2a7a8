// The C++17 interface of libhetcheck_rt.so: scoped declarations and recordings.
#pragma once

#include "hetcheck/Runtime/Shim.h"

#include <array>
#include <cstdint>
#include <ostream>
#include <string>
#include <vector>

namespace hetcheck::shim {

/// One to three terms that count elements. The two orders are distinct types, and neither is made
/// from bare braces, so a test always names the order that it means.
template <bool ContiguousLast> class Terms {
public:
  explicit Terms(std::uint64_t a) : terms_{a, 0, 0}, rank_(1) {}
  explicit Terms(std::uint64_t a, std::uint64_t b) : terms_{a, b, 0}, rank_(2) {}
  explicit Terms(std::uint64_t a, std::uint64_t b, std::uint64_t c) : terms_{a, b, c}, rank_(3) {}

  static constexpr bool isContiguousLast = ContiguousLast;
  std::size_t rank() const { return rank_; }

  /// The terms as x, y and z, with `absent` for the axes beyond the rank.
  std::array<std::uint64_t, 3> xyz(std::uint64_t absent) const {
    std::array<std::uint64_t, 3> result{absent, absent, absent};
    for (std::size_t axis = 0; axis < rank_; ++axis)
      result[axis] = terms_[ContiguousLast ? rank_ - 1 - axis : axis];
    return result;
  }

private:
  std::array<std::uint64_t, 3> terms_;
  std::size_t rank_;
};

/// As in sycl::range and C arrays: {rows, columns} or {slices, rows, columns}.
using SyclOrder = Terms<true>;
/// As in OpenCL and CUDA: {columns, rows} or {columns, rows, slices}.
using XFirst = Terms<false>;

template <typename Element, bool ContiguousLast>
hetcheck_shape shapeOf(const Terms<ContiguousLast> &extents, std::uint64_t rowPitchInBytes = 0) {
  const auto xyz = extents.xyz(1);
  return {sizeof(Element), xyz[0], xyz[1], xyz[2], rowPitchInBytes};
}

/// Holds every copy on some memory to a shape, for as long as the object lives.
class [[nodiscard]] Declaration {
public:
  static Declaration ofBuffer(const void *handle, const hetcheck_shape &shape) {
    return {handle, shape, hetcheck_declare_buffer(handle, &shape)};
  }
  static Declaration ofMemory(const void *pointer, const hetcheck_shape &shape) {
    return {pointer, shape, hetcheck_declare_memory(pointer, &shape)};
  }
  /// See hetcheck_declare_by_size.
  static Declaration bySize(const hetcheck_shape &shape) {
    return {nullptr, shape, hetcheck_declare_by_size(&shape)};
  }

  Declaration(const Declaration &) = delete;
  Declaration &operator=(const Declaration &) = delete;
  ~Declaration() {
    if (status_ != 0) return;
    if (memory_)
      hetcheck_undeclare(memory_);
    else
      hetcheck_undeclare_by_size(&shape_);
  }

private:
  Declaration(const void *memory, const hetcheck_shape &shape, int status)
      : memory_(memory), shape_(shape), status_(status) {}

  const void *memory_;
  hetcheck_shape shape_;
  int status_;
};

/// A hetcheck_record that owns its strings.
struct Copy {
  std::string call;
  /// Bytes, rows, slices.
  std::array<std::uint64_t, 3> region;
  hetcheck_side source;
  hetcheck_side destination;
  hetcheck_allocation sourceAllocation;
  hetcheck_allocation destinationAllocation;
  /// Both are empty for a valid copy.
  std::string check;
  std::string message;
};

/// Such as "device-to-host", or "fill".
inline std::string directionOf(hetcheck_space from, hetcheck_space to) {
  const auto word = [](hetcheck_space space) -> std::string {
    if (space == HETCHECK_SPACE_UNKNOWN) return "unknown";
    return space == HETCHECK_SPACE_HOST ? "host" : "device";
  };
  return from == HETCHECK_SPACE_NONE ? "fill" : word(from) + "-to-" + word(to);
}

inline std::ostream &operator<<(std::ostream &out, const Copy &copy) {
  return out << copy.call << ' ' << directionOf(copy.source.space, copy.destination.space)
             << " of {" << copy.region[0] << " bytes, " << copy.region[1] << " rows, "
             << copy.region[2] << " slices}";
}

/// Records the copies that any thread makes while the object lives.
class Recording {
public:
  /// `flags` is 0 or HETCHECK_EXPECT_VIOLATIONS.
  explicit Recording(unsigned flags = 0) : handle_(hetcheck_recording_begin(flags)) {}
  Recording(const Recording &) = delete;
  Recording &operator=(const Recording &) = delete;
  ~Recording() { hetcheck_recording_end(handle_); }

  /// The copies made so far, kept or not.
  std::uint64_t count() const { return hetcheck_recording_count(handle_); }

  /// The first 65536 copies, oldest first.
  std::vector<Copy> copies() const {
    std::vector<Copy> result;
    while (const hetcheck_record *record = hetcheck_recording_get(handle_, result.size())) {
      const hetcheck_copy &copy = record->copy;
      result.push_back({copy.call,
                        {copy.region[0], copy.region[1], copy.region[2]},
                        copy.source,
                        copy.destination,
                        record->source_allocation,
                        record->destination_allocation,
                        record->check ? record->check : "",
                        record->message ? record->message : ""});
    }
    return result;
  }

private:
  hetcheck_recording *handle_;
};

inline std::ostream &operator<<(std::ostream &out, const Recording &recording) {
  return out << "a recording of " << recording.count()
             << (recording.count() == 1 ? " copy" : " copies");
}

} // namespace hetcheck::shim
