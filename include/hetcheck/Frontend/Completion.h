// What a parse adds to a file that does not parse as it stands. See docs/reading.md.
#pragma once

#include "hetcheck/Frontend/BuildConfiguration.h"

#include <set>
#include <vector>

namespace hetcheck {

/// A declaration of a name that the file uses and nothing declares.
struct StandIn {
  enum class Role : std::uint8_t {
    Namespace,
    Constant,
    Object,
    Function,
    Integer, ///< this and the next two are types
    Real,
    Record,
    Macro,
  };
  /// What follows a member's name.
  enum class Use : std::uint8_t { Value, Subscript, Call, TemplateCall };

  Role role = Role::Constant;
  /// One letter for each template argument that it is given: `t` for a type, `v` for a value.
  std::string templateParameters;
  /// For a Namespace that the program declares too.
  bool isInline = false;
  /// For a Macro: what follows its name in its definition.
  std::string definition;
  /// For a Record.
  std::map<std::string, Use> fields;
  /// For a Constant.
  std::int64_t value = 0;
  bool isTestedByPreprocessor = false;
  /// What the program names after `::`.
  std::map<std::string, StandIn> members;
  /// Whether errors have already made it change its role.
  bool isRevised = false;

  bool isType() const { return role >= Role::Integer && role <= Role::Record; }
  bool operator==(const StandIn &) const = default;
};

struct Completion {
  BuildConfiguration configuration;
  /// Taken from `Compilation::offeredMacros`.
  std::set<std::string> offeredMacros;
  /// Those that declare names which the file uses, as `<vector>`.
  std::set<std::string> knownHeaders;
  /// Files as they are read once nvcc's liberties are respelt. Every token keeps its line.
  std::map<std::string, std::string> respeltFiles;
  /// Those of the global namespace.
  std::map<std::string, StandIn> standIns;
  /// Every member that the program names. An object of unknown type has them all.
  std::map<std::string, StandIn::Use> memberNames;
  /// By the key of a premise: one of its other choices.
  std::map<std::string, std::string> choices;

  bool operator==(const Completion &) const = default;
};

} // namespace hetcheck
