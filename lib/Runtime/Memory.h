// What is known of the program's memory: allocations, handles and declared shapes.
#pragma once

#include "hetcheck/Geometry/Rect.h"
#include "hetcheck/Runtime/Shim.h"

#include <string>

namespace hetcheck::runtime {

/// The API that made an allocation.
enum class Owner : std::uint8_t { Program, Cuda, Hip, UnifiedRuntime };

/// The allocation that a pointer or handle leads to.
struct Place {
  geometry::Allocation allocation;
  /// Equal for two places in one allocation.
  std::uintptr_t base = 0;
  hetcheck_space space = HETCHECK_SPACE_UNKNOWN;
  Owner owner = Owner::Program;
};

Place findPointer(std::uintptr_t address);
Place findHandle(const void *handle);

/// Replaces whatever was known of those bytes. The allocation has a size.
void addPointer(std::uintptr_t address, const geometry::Allocation &allocation,
                hetcheck_space space, Owner owner);
void removePointer(std::uintptr_t address);

/// A new handle has one reference.
void addHandle(const void *handle, const geometry::Allocation &allocation,
               Owner owner = Owner::Program);
void markFlatImage(const void *handle);
void retainHandle(const void *handle);
void releaseHandle(const void *handle);
void removeHandle(const void *handle);

/// For a reset or a destroyed context, which frees memory without naming it.
void removeAllOf(Owner owner);

/// These return why the shape cannot be declared, or an empty string.
std::string declareHandle(const void *handle, const hetcheck_shape &shape);
std::string declarePointer(std::uintptr_t address, const hetcheck_shape &shape);
std::string declareBySize(const hetcheck_shape &shape);
void undeclare(const void *handleOrPointer);
void undeclareBySize(const hetcheck_shape &shape);

/// Memory with padded rows. A count of 0 stands for 1.
geometry::Allocation pitchedAllocation(std::uint64_t pitch, std::uint64_t rowWidth,
                                       std::uint64_t rows, std::uint64_t slices);
/// An image or CUDA array, `width` in elements. Nothing is known if `elementSize` is 0.
geometry::Allocation arrayAllocation(std::uint64_t elementSize, std::uint64_t width,
                                     std::uint64_t rows, std::uint64_t slices);

} // namespace hetcheck::runtime
