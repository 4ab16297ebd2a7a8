// What a parse made up, in words for the user.
#pragma once

#include "hetcheck/Frontend/Parse.h"

namespace hetcheck {

struct Inventions {
  /// Each as a clause, such as "'TILE' is 32".
  std::set<std::string> standIns;
  /// Of the templates that have none of their own, as `scale<float, 32>`.
  std::set<std::string> instances;
  /// As flags: those under which the preprocessor would keep a kernel, or code for a newer device.
  std::set<std::string> configurations;
  std::set<std::string> respeltFiles;
};

/// `parsed` must still have its unit.
Inventions inventionsOf(const Parsed &parsed);

/// Whether one of them is the premise with that key. `parsed` must have its unit.
bool hasPremise(const Parsed &parsed, const std::string &key);

} // namespace hetcheck
