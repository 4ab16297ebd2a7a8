// Finds the sites of the model in the syntax trees, and the places where a statement can go.
#pragma once

#include "Source.h"
#include "hetcheck/Model/Memory.h"

#include <deque>

namespace hetcheck::repair {

/// A node, with the way to it from its function's body. Lambdas are a part of their function.
struct Spot {
  const Source *source = nullptr;
  const clang::FunctionDecl *function = nullptr;
  std::vector<const clang::Stmt *> path;
  /// The node is a block, and its closing brace is meant.
  bool isAtEnd = false;

  explicit operator bool() const { return !path.empty(); }
  const clang::Stmt &node() const { return *path.back(); }
  /// Null for a function's body.
  const clang::Stmt *parent() const { return path.size() < 2 ? nullptr : path[path.size() - 2]; }
  Spot upTo(std::size_t length) const;
  Spot below(const clang::Stmt &child) const;
  template <class Node> const Node *innermost() const {
    for (const clang::Stmt *each : llvm::reverse(path))
      if (const auto *found = llvm::dyn_cast<Node>(each)) return found;
    return nullptr;
  }
  /// The statements around it in its innermost function or lambda, from the outside in.
  std::vector<Spot> statements() const;
  /// The parameters and local variables that it can name, the latest first.
  std::vector<const clang::VarDecl *> variables() const;
  /// Whether an expression that is written at `origin` means the same here.
  bool canName(const clang::Expr &expression, const Spot &origin) const;
  /// `wanted`, with a number if the function has that word already.
  std::string freshName(llvm::StringRef wanted) const;
};

/// Before or after a statement.
struct Slot {
  Spot statement;
  bool isAfter = false;
};

class Code {
public:
  Code(std::span<Unit *const> units, const std::map<std::string, std::string> &editedFiles);

  /// Empty if it lies in none of the program's functions.
  Spot spotAt(const Site *site);
  /// Where a statement would run after the one and before the other, the likeliest first.
  std::vector<Slot> slotsBetween(const Site *earlier, const Site *later);

private:
  struct Function {
    const Source *source;
    const clang::FunctionDecl *declaration;
    unsigned firstLine, lastLine;
  };
  void index();

  Files files_;
  std::deque<Source> sources_;
  /// By file, with the instances of a template ahead of its pattern.
  std::optional<std::map<std::string, std::vector<Function>>> functions_;
};

/// The calls that lead to a site and the site itself, from the outside in.
std::vector<const Site *> chainOf(const Site *site);

} // namespace hetcheck::repair
