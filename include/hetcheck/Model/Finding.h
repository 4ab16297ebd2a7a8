// What the analysis of one translation unit tells its user.
#pragma once

#include "hetcheck/Model/Premise.h"

#include <compare>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace hetcheck {

/// A position in a file. The path is absolute until a report is written; the column counts bytes.
struct Place {
  std::string path;
  unsigned line = 0;
  unsigned column = 0;
  auto operator<=>(const Place &) const = default;
};

struct Note {
  Place place;
  std::string message;
  /// The other half of the fault, such as a race's second access: it can carry a suppression.
  bool isCounterpart = false;
  /// A call or a launch on the way to the fault. The notes have these from the fault backwards.
  bool isStep = false;
};

/// Replaces the text from `begin` up to `end`, in one file. Its line ends are the file's.
struct Edit {
  Place begin, end;
  std::string text;
  auto operator<=>(const Edit &) const = default;
};

/// Edits that may mend a fault. They do not overlap.
struct Repair {
  /// An order, such as "add __syncthreads()".
  std::string description;
  std::vector<Edit> edits;
  /// It only puts work in order, so a race that shows after it was there before.
  bool onlyOrders = false;
  /// Another that means something else may mend the fault too, and then neither is known to be
  /// right.
  bool hasRivals = false;
};

struct Remedy;

enum class Confidence : std::uint8_t { Certain, Possible };

struct Finding {
  std::string check;
  Confidence confidence = Confidence::Certain;
  Place place;
  std::string message;
  std::vector<Note> notes;
  /// Lines of text to show under the finding, or nothing.
  std::string picture;
  /// Of the code that it is about. Other choices for them have yet to be tried.
  Premises premises;
  /// The kernel that it makes faulty if it is certain; no place for a fault of the host.
  Place kernel;
  /// Equal for the findings of one check that one repair mends; empty if it stands alone.
  std::string cause;
  /// The entry point whose unseen caller it rests on, if any. Real callers settle it.
  Place entry;
  /// See Remedy.h. It points into the model, and is dropped with that.
  std::shared_ptr<const Remedy> remedy;
  /// To be tried, the likeliest first.
  std::vector<Repair> repairs;
};

/// A fault that was neither found nor ruled out.
struct OpenQuestion {
  std::string check;
  Place kernel;
  /// Its two halves, or one of them twice. With no places it is about all of the kernel.
  Place first, second;
  auto operator<=>(const OpenQuestion &) const = default;
};

/// What keeps a kernel from a verdict, sorted by what a user can do about it.
struct Obstacle {
  enum class Kind : std::uint8_t {
    None,
    Header,    ///< the subject is one that was not found
    Name,      ///< the subject is not declared
    Syntax,    ///< the subject is a file with another parse error
    Removed,   ///< the subject is the flags that admit its code, if any are known
    Instance,  ///< it is a template with none
    Call,      ///< the subject is a function with no body
    Model,     ///< the subject is a programming model that is not analysed
    Launch,    ///< none is visible
    Condition, ///< it is proved under some
    Possible,  ///< it has a possible finding
    Limit,     ///< of the analysis
  };
  Kind kind = Kind::None;
  std::string subject;
  auto operator<=>(const Obstacle &) const = default;
};

/// From best to worst: a kernel has the worst status of its instances.
enum class KernelStatus : std::uint8_t { Proved, Inconclusive, NotAnalysed, Faulty };

struct KernelVerdict {
  std::string name;
  Place place;
  KernelStatus status = KernelStatus::NotAnalysed;
  std::string reason;
  /// For an inconclusive kernel: conditions under which it is proved, if that is all it lacks.
  std::vector<std::string> provedIf;
  /// Whether it is a template that was given stand-in arguments. A real instance outranks that.
  bool hasStandInArguments = false;
  Obstacle obstacle;
};

struct Analysis {
  /// Of both confidences, for the enabled checks only.
  std::vector<Finding> findings;
  std::vector<KernelVerdict> kernels;
  std::vector<OpenQuestion> questions;
  /// Host code that was not followed to its end, and why: a limit, usually.
  std::vector<std::string> gaps;
  /// Parse errors in kernel sources that the host code holds as strings.
  std::vector<std::string> parseErrors;
  /// The model as text, if it was asked for.
  std::string modelDump;
};

} // namespace hetcheck
