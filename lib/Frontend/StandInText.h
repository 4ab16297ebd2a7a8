// A completion as the header that is read ahead of the file.
#pragma once

#include "hetcheck/Frontend/Compilation.h"
#include "hetcheck/Frontend/Completion.h"
#include "hetcheck/Model/Premise.h"

namespace hetcheck {

inline constexpr std::string_view standInFile = "/<hetcheck>/completion.h";
/// Declares `__unknown`, the type of a value of which nothing is known.
inline constexpr std::string_view unknownTypeFile = "/<hetcheck>/prelude/unknown.h";
/// Included in the body of that type.
inline constexpr std::string_view memberFile = "/<hetcheck>/prelude/members.h";

struct StandInText {
  std::string declarations;
  std::string members;
  /// By the line of `declarations` that rests on it. A constant is given as a Number.
  std::map<unsigned, Premise> premises;
};

StandInText writeStandIns(const Completion &completion, const Compilation &command);

/// The premises of a stand-in for a number and for an arithmetic type, spelt as `value`.
Premise numberPremise(std::string key, std::string_view name, std::string_view value);
Premise typePremise(std::string key, std::string_view name, std::string_view value);
/// A type of that role, which is Integer or Real.
std::string_view spellingOf(StandIn::Role role);

} // namespace hetcheck
