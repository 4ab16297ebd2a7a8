// The contents of memory at one point of a program. Copies are cheap and share what they can.
#pragma once

#include "hetcheck/Model/Memory.h"

#include <llvm/ADT/IntrusiveRefCntPtr.h>
#include <llvm/ADT/SmallVector.h>

#include <map>

namespace hetcheck {

struct ScalarType {
  enum class Kind : std::uint8_t { Integer, Bool, Real, Pointer };
  Kind kind = Kind::Integer;
  std::uint8_t bytes = 8;
  bool isSigned = false;

  auto operator<=>(const ScalarType &) const = default;
  bool isReal() const { return kind == Kind::Real; }
  bool isPointer() const { return kind == Kind::Pointer; }
  Interval range() const;
};
inline constexpr ScalarType WordType{ScalarType::Kind::Integer, 8, false};
inline constexpr ScalarType IntType{ScalarType::Kind::Integer, 4, true};
inline constexpr ScalarType UnsignedType{ScalarType::Kind::Integer, 4, false};
inline constexpr ScalarType BoolType{ScalarType::Kind::Bool, 1, false};
inline constexpr ScalarType PointerType{ScalarType::Kind::Pointer, 8, false};

/// Unknown contents. Reading the same position twice gives the same term.
struct SymbolicArray {
  std::string name;
  Traits traits = 0;
  /// By type and length of context.
  std::map<std::pair<ScalarType, std::size_t>, const Declaration *> functions;
  /// What was read at constant positions with no context.
  std::map<std::pair<Int, ScalarType>, Term> values;
  /// Where the pointers read at other positions point, by the length of a record and the place in
  /// it.
  std::map<std::pair<Int, Int>, ObjectId> pointees;
  /// It stands for contents that held pointers to objects that are known.
  bool heldPointers = false;
};

/// What lies in bytes that hold no scalar.
struct Background {
  enum class Kind : std::uint8_t { Undefined, Zero, Unknown };
  Kind kind = Kind::Undefined;
  SymbolicArray *array = nullptr;
  /// Added to a byte's offset in its object to give its position in the array; null for 0.
  Term shift;
  /// What else the contents depend on: the work-item, the iteration.
  std::vector<Term> context;
  bool operator==(const Background &) const = default;
};

/// A scalar, or else a stretch of background.
struct Cell {
  std::int64_t offset = 0;
  std::int64_t size = 0;
  Term value;
  ScalarType type;
  std::shared_ptr<const Background> background;

  std::int64_t end() const { return offset + size; }
};

class Contents : public llvm::RefCountedBase<Contents> {
public:
  /// In order, and disjoint.
  llvm::SmallVector<Cell, 1> cells;
  /// Between the cells.
  Background rest;

  /// The cells that share a byte with [offset, offset + size).
  std::span<const Cell> overlapping(std::int64_t offset, std::int64_t size) const;
  /// Replaces what it overlaps. What remains of a scalar cut in two becomes undefined.
  void put(Cell cell);
};
using ContentsRef = llvm::IntrusiveRefCntPtr<Contents>;

/// A large program has thousands of objects, and a branch changes few. So copies share pages of
/// entries until one of them writes to a page.
class Store {
public:
  using Entry = std::pair<ObjectId, ContentsRef>;

  /// Null if the object has no contents here.
  const ContentsRef *find(ObjectId object) const;
  ContentsRef &slot(ObjectId object);
  void erase(ObjectId object);
  std::size_t size() const;
  /// The entries that `other` lacks, or has with other contents; ordered by object.
  std::vector<Entry> beyond(const Store &other) const;
  /// Takes the contents that `other` has for the objects from `first` on.
  void overlay(const Store &other, ObjectId first = 0);

private:
  struct Page : llvm::RefCountedBase<Page> {
    /// Ordered by object, and never empty.
    llvm::SmallVector<Entry, 8> entries;
  };

  /// The index of the first page that reaches as far as `object`, or the number of pages.
  std::size_t pageOf(ObjectId object) const;
  llvm::SmallVectorImpl<Entry> &edit(std::size_t page);

  llvm::SmallVector<llvm::IntrusiveRefCntPtr<Page>, 2> pages_;
};

/// Memory, and the condition for being here, counted from the innermost call or summarised loop.
struct State {
  Store store;
  /// Null or 0 if nothing gets here.
  Term path;

  bool isLive() const { return path && !path.is(0); }
};

} // namespace hetcheck
