// Which bytes an operation touches under one scenario, and whether two operations meet.
#pragma once

#include "hetcheck/Analysis/Context.h"
#include "hetcheck/Analysis/Doubt.h"
#include "hetcheck/Analysis/Scenarios.h"
#include "hetcheck/Analysis/Spans.h"

namespace hetcheck::ordering {

/// The values of the inputs and of the counters of the loops being replayed.
class Frame {
public:
  explicit Frame(const TermMap<Term> &values) : substitution_(values) {}
  /// One iteration of a loop within `outer`, which must outlive it.
  Frame(Frame &outer, Term counter, Term iteration)
      : outer_(&outer), substitution_({{counter, iteration}}) {}

  /// What remains of a term; null for null.
  Term operator()(Term term);

private:
  Frame *outer_ = nullptr;
  Substitution substitution_;
};

/// A touch with the frame's values put in. The symbols that remain range over work-items, rows
/// and iterations, or stand for what is not known.
struct Shape {
  Term offset, guard;
  /// Bytes from `offset` that are surely touched; 0 if nothing is sure.
  Int size = 0;
  /// Holds every byte that may be touched.
  Span hull;
  bool isPlaced() const;
};

/// What one access, or one end of a copy, does to one object.
struct Touch {
  enum class Kind : std::uint8_t { Read, Write, Release, Allocate };
  Kind kind = Kind::Read;
  ObjectId object = 0;
  const Site *site = nullptr;
  Frame *frame = nullptr;
  /// Of a kernel's access.
  const Launch *launch = nullptr;
  const Access *access = nullptr;
  /// Of any other, with its guard and its offset in this object. With neither an access nor a
  /// range, it may be anywhere in the object.
  const ByteRange *range = nullptr;
  Term guard, offset;
  /// The guard before the frame's values were put in; may be null.
  Term bound;
  /// The pointer may as well point into another object.
  bool isOneOfSeveral = false;
  mutable std::optional<Shape> shape;

  bool changes() const { return kind != Kind::Read; }
};

/// Whether some byte is touched by all concerned.
struct Meeting {
  /// Nothing if there is none.
  std::optional<Doubt> doubt;
  Int byte = 0;
  /// How many of the kernels' accesses happen only for some contents of memory.
  unsigned dataDependent = 0;

  explicit operator bool() const { return doubt.has_value(); }
};

class Footprints {
public:
  explicit Footprints(Context &context);

  const Shape &shapeOf(const Touch &touch);
  Span hullOf(const Touch &touch) { return shapeOf(touch).hull; }
  /// All the bytes of an object; without end if its size is not known.
  Span extentOf(ObjectId object, Frame &frame) const;
  /// Looks for a byte within `window` that `first` touches and, if it is given, that `second`
  /// touches at `shift` bytes further on.
  Meeting meet(const Touch &first, Span window, const Touch *second = nullptr, Int shift = 0);
  /// Adds the scenario's guessed inputs that a touch depends on.
  static void addGuesses(const Scenario &scenario, const Touch &touch,
                         std::set<std::uint32_t> &ids);
  /// Whether the work allowed for one file has been used.
  bool isSpent() const;
  /// A search has reached a limit of its own, which ends the work on the file.
  void exhaust() { isExhausted_ = true; }

private:
  struct Placed {
    Term offset, size, guard;
  };
  enum class Rows : std::uint8_t { All, First };
  Meeting meetIn(Rows rows, const Touch &first, Span window, const Touch *second, Int shift);
  Placed place(const Touch &touch);
  Placed placeAccess(const Touch &touch);
  Term index(Term symbol, Int count);
  Term twin(Term term);
  bool coversAll(const Touch &touch);

  Context &context_;
  std::uint64_t firstWork_;
  std::uint64_t shapes_ = 0;
  bool isExhausted_ = false;
  Term byte_;
  std::array<Term, 2> rows_;
  std::map<std::pair<std::uint32_t, Int>, Term> indices_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, Interval> bounds_;
  /// Gives a launch's ids their ranges under a frame.
  struct {
    const Launch *launch = nullptr;
    TermMap<Term> ids;
    Substitution substitution;
  } narrowed_;
};

} // namespace hetcheck::ordering
