// What the analysis of one translation unit tells its user.
#pragma once

#include "hetcheck/Model/Premise.h"

#include <compare>
#include <cstdint>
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
};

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
};

struct Analysis {
  /// Of both confidences, for the enabled checks only.
  std::vector<Finding> findings;
  std::vector<KernelVerdict> kernels;
  /// Host code that was not followed to its end, and why: a limit, usually.
  std::vector<std::string> gaps;
  /// Parse errors in kernel sources that the host code holds as strings.
  std::vector<std::string> parseErrors;
  /// The model as text, if it was asked for.
  std::string modelDump;
};

} // namespace hetcheck
