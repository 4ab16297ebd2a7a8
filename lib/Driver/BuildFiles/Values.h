// The values of a build file's variables, as far as reading shows them.
//
// A value is text whose words are separated by semicolons or spaces. Control bytes in it say what
// is in doubt, so that the doubt survives whatever a build file does with strings.
#pragma once

#include "hetcheck/Frontend/Flags.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringMap.h>

namespace hetcheck::build {

/// Stands for text that only running the build would give.
inline constexpr char Unknown = '\1';
/// In a word that only some configurations have.
inline constexpr char Maybe = '\2';
/// In a word that holds for the files of one language.
constexpr char onlyFor(Language language) { return static_cast<char>('\x10' + int(language)); }

/// A value that grows beyond this many bytes is unknown.
inline constexpr std::size_t valueSizeLimit = std::size_t{1} << 18;

inline std::string unknown() { return {Unknown}; }
/// Unknown too, but either 0 or 1.
inline std::string unknownBit() { return {Unknown, '\3'}; }
inline bool isKnown(llvm::StringRef text) { return !text.contains(Unknown); }
llvm::SmallVector<llvm::StringRef> wordsOf(llvm::StringRef text);
/// With `mark` in each word.
std::string marked(llvm::StringRef text, char mark = Maybe);
/// With no marks but `Unknown`.
std::string plain(llvm::StringRef text);

enum class Truth : std::uint8_t { No, Yes, Undecided };

/// One arm of a conditional, with all those around it. 0 is outside any.
using Arm = unsigned;

class Arms {
public:
  /// How one arm looks from another.
  enum class Standing : std::uint8_t { Always, ByDefault, Undecided, NotByDefault, Never };

  /// `isTaken` is for a build with default options. An arm excludes its `rival` and that one's.
  Arm open(Arm parent, Truth isTaken, Arm rival = 0);
  Arm parentOf(Arm arm) const { return nodes_[arm].parent; }
  Standing standing(Arm arm, Arm from) const;
  bool holds(Arm arm, Arm from) const { return standing(arm, from) == Standing::Always; }

private:
  struct Node {
    Arm parent = 0;
    /// The first arm of the conditional.
    Arm first = 0;
    Truth isTaken = Truth::Yes;
    unsigned depth = 0;
  };
  std::vector<Node> nodes_{1};
};

/// The arms of one if, else if, else.
class Choice {
public:
  Choice(Arms &arms, Arm around) : arms_(&arms), around_(around) {}
  /// The next arm. An `else` has the condition Yes.
  Arm next(Truth condition);
  Arm around() const { return around_; }

private:
  Arms *arms_;
  Arm around_;
  Arm last_ = 0;
  Truth isReached_ = Truth::Yes;
};

struct Value {
  /// In a build with default options.
  std::string usual;
  /// The words of all configurations.
  std::string all;

  static Value of(const std::string &all);
  /// For a mention in `text` from `start` to `end`. Inside a word, a choice of values is unknown.
  ///   -DTILE=${TILE}
  std::string inPlace(llvm::StringRef text, std::size_t start, std::size_t end) const;
};

class Variable {
public:
  void set(Value value, Arm arm, const Arms &arms);
  Value read(Arm arm, const Arms &arms) const;
  /// In bytes, which is what it costs to read or copy.
  std::size_t size() const;

private:
  /// The assignments that may still hold, in order.
  std::vector<std::pair<Arm, Value>> history_;
};

using Variables = llvm::StringMap<Variable>;

} // namespace hetcheck::build
