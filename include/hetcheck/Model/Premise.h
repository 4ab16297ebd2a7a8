// What the reading of some code took for granted, where the source does not say.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <tuple>
#include <vector>

namespace hetcheck {

struct Premise {
  enum class Kind : std::uint8_t {
    Damage, ///< Clang made up a meaning after a parse error
    Name,   ///< a stand-in that settles nothing: its value and its effects are unknown
    Record, ///< a stand-in for a struct, with a layout that is not the real one
    Type,   ///< a stand-in for an arithmetic type
    Number, ///< a stand-in for a constant that Clang had to know
    /// These two invent nothing, but another configuration of the file would read the code anew.
    DevicePass,  ///< it depends on `__CUDA_ARCH__` or its like
    RemovedCode, ///< the preprocessor removed a part of it
  };
  Kind kind = Kind::Damage;
  /// Identifies it in every parse of the file.
  std::string key;
  /// A clause in the program's names, such as "'TILE' is 32".
  std::string condition;
  /// For a Type or a Number: what else it could be, as `Completion::choices` takes it.
  std::vector<std::string> otherChoices;
  /// Whether it is about an argument of a template that has no instance of its own.
  bool isTemplateArgument = false;

  bool isInvention() const { return kind < Kind::DevicePass; }
  bool isChoice() const { return kind == Kind::Type || kind == Kind::Number; }
  bool operator<(const Premise &other) const {
    return std::tie(kind, key) < std::tie(other.kind, other.key);
  }
};

using Premises = std::set<Premise>;

} // namespace hetcheck
