// Finds definitions in the other sources of a program. Their syntax trees stay apart: memory is
// untyped, so only names have to be matched.
#pragma once

#include "Survey.h"
#include "hetcheck/Frontend/OtherFiles.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>

#include <deque>
#include <functional>

namespace hetcheck {

class Linker {
public:
  struct Source {
    Unit *unit;
    Survey survey;
    /// What other sources can name, by the last part of the name.
    llvm::StringMap<std::vector<const clang::ValueDecl *>> exported;
  };

  /// `files` may be null. `onLoad` sees each source but the first.
  Linker(Unit &root, OtherFiles *files, std::function<void(const Source &)> onLoad);

  OtherFiles *files() const { return files_; }
  /// The first is the root.
  const std::deque<Source> &sources() const { return sources_; }
  /// Null for a unit that is no source of the program.
  const Source *sourceOf(const Unit &unit) const;
  /// Lets `unitOf` know a unit that nothing links to.
  void add(Unit &unit) { units_[&unit.context()] = &unit; }
  Unit &unitOf(const clang::Decl &declaration) const;
  const auto &units() const { return units_; }

  /// For a declaration that its own unit does not define. Null unless just one source does.
  const clang::ValueDecl *find(const clang::ValueDecl &declaration);
  /// What the other sources define under a name that has no scope.
  std::vector<const clang::ValueDecl *> findByName(llvm::StringRef name, const Unit &user);
  bool mayLeadToDevice(const clang::FunctionDecl &function);
  /// Loads all sources that name a variable; false if that cannot be done.
  bool loadUsersOf(const clang::VarDecl &variable);
  /// Equal for the declarations of one entity, in whichever units they are.
  const void *keyOf(const clang::NamedDecl &declaration);

  static LinkName nameOf(const clang::NamedDecl &declaration);

private:
  const void *usrOf(const clang::NamedDecl &declaration);
  const Source &load(Unit &unit);
  const clang::ValueDecl *findIn(const Source &source, const clang::ValueDecl &declaration);

  OtherFiles *files_;
  std::function<void(const Source &)> onLoad_;
  std::deque<Source> sources_;
  llvm::MapVector<const clang::ASTContext *, Unit *> units_;
  llvm::DenseMap<const clang::Decl *, const clang::ValueDecl *> found_;
  llvm::DenseMap<const clang::Decl *, const void *> keys_;
  llvm::StringSet<> usrs_;
};

} // namespace hetcheck
