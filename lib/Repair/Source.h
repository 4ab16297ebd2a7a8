// The text that the nodes of a syntax tree are written as.
#pragma once

#include "hetcheck/Frontend/Unit.h"
#include "hetcheck/Repair/Draft.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>

namespace hetcheck::repair {

/// Bytes of a file. One with no file stands for code that cannot be edited, as in a macro's body.
struct Passage {
  const FileText *file = nullptr;
  std::size_t begin = 0, end = 0;

  explicit operator bool() const { return file != nullptr; }
  std::string text() const { return file ? file->all().slice(begin, end).str() : ""; }
  Passage start() const { return {file, begin, begin}; }
  Passage finish() const { return {file, end, end}; }
};

/// Reads each file once.
class Files {
public:
  explicit Files(const std::map<std::string, std::string> &edited) : edited_(edited) {}
  const FileText &operator[](const std::string &path);

private:
  const std::map<std::string, std::string> &edited_;
  std::map<std::string, FileText> files_;
};

class Source {
public:
  Source(Unit &unit, Files &files) : unit_(unit), files_(files) {}

  Unit &unit() const { return unit_; }
  clang::ASTContext &context() const { return unit_.context(); }
  const clang::LangOptions &language() const { return context().getLangOpts(); }
  /// Whether it is OpenCL C that the host holds as a string.
  bool isEmbedded() const;

  /// For the whole of a macro's use, or for what lies within one of its arguments.
  Passage passageOf(clang::SourceRange tokens) const;
  Passage passageOf(const clang::Stmt &node) const { return passageOf(node.getSourceRange()); }
  std::string textOf(const clang::Stmt &node) const { return passageOf(node).text(); }
  /// In parentheses, unless it binds as tightly as a call does.
  std::string operandText(const clang::Expr &expression) const;
  /// With its semicolon, and for a directive with its body.
  Passage statementOf(const clang::Stmt &statement) const;
  /// The whole of the directive that `location` lies in.
  Passage pragmaAt(clang::SourceLocation location) const;

private:
  Passage tokenAt(clang::SourceLocation location) const;

  Unit &unit_;
  Files &files_;
};

/// Of OpenMP or OpenACC.
bool isDirective(const clang::Stmt &node);
/// Also the body of a region, which Clang does not count among them.
llvm::SmallVector<const clang::Stmt *, 4> childrenOf(const clang::Stmt &node);
/// Whether `test` holds for the node or any below it.
bool hasNode(const clang::Stmt *node, llvm::function_ref<bool(const clang::Stmt &)> test);
template <class Node> std::vector<const Node *> nodesIn(const clang::Stmt *root) {
  std::vector<const Node *> found;
  hasNode(root, [&](const clang::Stmt &node) {
    if (const auto *each = llvm::dyn_cast<Node>(&node)) found.push_back(each);
    return false;
  });
  return found;
}
/// The statement itself, unless it is a block with just one.
const clang::Stmt *onlyStatementOf(const clang::Stmt *body);
/// Without the parentheses, conversions and copies around it.
const clang::Expr &bare(const clang::Expr &expression);
/// The arguments of a call or a construction, or the items in braces, as far as they are written.
std::vector<const clang::Expr *> argumentsOf(const clang::Expr &expression);
/// Unqualified; empty unless the type is a class, or refers or points to one.
llvm::StringRef classNameOf(clang::QualType type);
llvm::StringRef calleeNameOf(const clang::CallExpr &call);
/// Whether it loads through a pointer or from an array, or calls what may.
bool readsMemory(const Source &source, const clang::Stmt *node);

} // namespace hetcheck::repair
