// Arguments for a template that the file gives none.
#pragma once

#include "Recording.h"

#include <clang/AST/DeclTemplate.h>

namespace hetcheck {

class StandInArguments {
public:
  /// Guesses are numbered from 0, the likeliest first.
  static constexpr unsigned GuessCount = 8;

  StandInArguments(clang::Sema &sema, Recording &recording, const Completion &completion,
                   unsigned guess)
      : sema_(sema), recording_(recording), completion_(completion), guess_(guess) {}

  /// Leaves out the last parameters that have defaults. False if one can have no stand-in.
  bool choose(const clang::TemplateDecl &generic, clang::TemplateArgumentListInfo &arguments);
  /// What was made up, by every call of `choose`.
  Premises takePremises() { return std::move(premises_); }

private:
  clang::QualType typeFor(const clang::TemplateDecl &generic, llvm::StringRef name,
                          const std::string &key);
  clang::Expr *valueFor(const clang::NonTypeTemplateParmDecl &parameter, const std::string &key);
  clang::Expr *enumeratorFor(const clang::EnumDecl &list,
                             const clang::NonTypeTemplateParmDecl &parameter,
                             const std::string &key);
  std::string chosen(const std::string &key, std::string_view usual) const;
  void add(Premise premise);

  clang::Sema &sema_;
  Recording &recording_;
  const Completion &completion_;
  unsigned guess_;
  Premises premises_;
};

} // namespace hetcheck
