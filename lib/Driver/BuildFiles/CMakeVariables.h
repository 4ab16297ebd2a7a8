// CMake's scopes, and the commands that do nothing but set variables.
#pragma once

#include "Build.h"

namespace hetcheck::build {

class CMakeVariables {
public:
  /// `site` is where the reader is at any time.
  CMakeVariables(Build &build, const Site &site) : build_(build), site_(site) {}

  /// A macro's scope holds only its arguments.
  void enter(bool isMacro) { scopes_.push_back({{}, isMacro}); }
  void leave() { scopes_.pop_back(); }
  const Variables &outermost() const { return scopes_.front().variables; }

  Value read(llvm::StringRef name) const;
  void set(llvm::StringRef name, const Value &value);
  /// In the innermost scope, even if that is a macro's.
  void bind(llvm::StringRef name, const std::string &text);
  /// In the cache, which keeps the value that it has unless `isForced`.
  void setDefault(llvm::StringRef name, const Value &value, bool isForced = false);

  /// Runs a command whose words have these two expansions. Any variable that is named to a command
  /// that it does not know may be that command's result, and becomes unknown.
  void run(llvm::StringRef command, llvm::ArrayRef<std::string> usual,
           llvm::ArrayRef<std::string> all);

private:
  struct Scope {
    Variables variables;
    bool isMacro = false;
  };

  const Variable *find(llvm::StringRef name, std::size_t scopes) const;
  void setIn(std::size_t scopes, llvm::StringRef name, const Value &value);
  void assign(llvm::ArrayRef<std::string> usual, llvm::ArrayRef<std::string> all);
  bool change(llvm::StringRef command, llvm::ArrayRef<std::string> usual,
              llvm::ArrayRef<std::string> all);

  Build &build_;
  const Site &site_;
  std::vector<Scope> scopes_{1};
};

} // namespace hetcheck::build
