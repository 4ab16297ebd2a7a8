// The expressions and assignments that Meson's language and Python have in common.
//
// A list is a value with a semicolon in it, and a string is one without.
#pragma once

#include "Build.h"

namespace hetcheck::build {

struct ScriptToken {
  enum class Kind : std::uint8_t { Name, Literal, Sign };
  Kind kind;
  /// A literal's value.
  std::string text;
};

struct ScriptLine {
  std::size_t indent = 0;
  std::vector<ScriptToken> tokens;

  bool startsWith(llvm::StringRef word) const {
    return tokens.front().kind == ScriptToken::Kind::Name && tokens.front().text == word;
  }
};

/// Each has a token. Open brackets continue a line.
std::vector<ScriptLine> splitScript(llvm::StringRef text);

struct ScriptCall {
  /// The last name before the parenthesis.
  std::string function;
  /// The variable that it is a method of, and what stands before the dot.
  std::string receiver;
  std::string self;
  std::vector<std::string> arguments;
  std::map<std::string, std::string> keywords;

  /// The argument with this position or keyword, or nothing.
  std::string get(std::size_t position, const std::string &keyword = {}) const;
};

class Script {
public:
  explicit Script(Build &build) : build_(build) {}
  Script(const Script &) = delete;
  Script &operator=(const Script &) = delete;
  virtual ~Script() = default;

protected:
  /// Gives the result of a call.
  virtual std::string call(const ScriptCall &call) = 0;

  /// Runs an assignment or an expression, and notes the macros that its strings name.
  void runStatement(const ScriptLine &line);
  std::string read(llvm::StringRef name) const;
  void set(llvm::StringRef name, const std::string &value);
  static std::string joinPaths(const std::vector<std::string> &parts);

  Build &build_;
  Site site_;
  Variables variables_;

private:
  class Expression;
};

} // namespace hetcheck::build
