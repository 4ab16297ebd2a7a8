// Lists where the sources of a program store to each field and global.
#pragma once

#include "Linker.h"

namespace hetcheck {

struct Assignment {
  const clang::FunctionDecl *function = nullptr;
  /// What is assigned, or the call that is given the address. Null for any other change.
  const clang::Expr *source = nullptr;
  /// For a call: the argument that is the address.
  const clang::Expr *address = nullptr;
};

class Assignments {
public:
  explicit Assignments(Linker &linker) : linker_(linker) {}

  /// In the sources that are loaded. A store to an element counts as one to its array.
  std::vector<const Assignment *> to(const clang::ValueDecl &variable);
  /// Whether an object of the class is ever changed as a whole.
  bool changesWhole(const clang::RecordDecl &record);
  /// Whether it is a constructor, or a private method that only such functions name.
  bool onlyConstructs(const clang::FunctionDecl &function, unsigned depth = 0);

private:
  void update();
  /// `change` says what happens to the place that `code` stands for; null if it is only loaded.
  void walk(const clang::Stmt *code, const Assignment *change);
  void walkCall(const clang::CallExpr &call);
  void add(const clang::NamedDecl &variable, const Assignment &change);

  Linker &linker_;
  std::size_t sources_ = 0;
  const clang::FunctionDecl *function_ = nullptr;
  std::deque<Assignment> all_;
  llvm::DenseMap<const void *, std::vector<const Assignment *>> byVariable_;
  llvm::DenseMap<const void *, std::vector<const clang::FunctionDecl *>> callers_;
};

} // namespace hetcheck
