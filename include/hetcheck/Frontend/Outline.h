// What a file defines and which names each definition uses, from its tokens alone. It finds too
// much rather than too little: a parse has the last word.
#pragma once

#include "hetcheck/Frontend/OtherFiles.h"

#include <cstdint>

namespace hetcheck {

/// Stands for an identifier, or for the last component of a string.
using Word = std::uint64_t;
Word wordOf(std::string_view text);

struct Definition {
  /// With the scopes that the file spells out.
  LinkName name;
  /// Whether a source that does not include this file can use it.
  bool isExternal = false;
  /// Sorted.
  std::vector<Word> uses;
};

struct Outline {
  /// Functions, variables, macros and explicit instantiations.
  std::vector<Definition> definitions;
  /// The functions, variables and classes that it declares, sorted.
  std::vector<Word> declared;
  /// The names of the files that its directives may include, sorted.
  std::vector<Word> included;
  /// Whether its own text has heterogeneous code.
  bool isHeterogeneous = false;
  bool isOpenClHost = false;
  /// Whether it asks a CUDA or HIP module for a kernel, which it then names only in a string.
  bool loadsKernels = false;
  bool hasMain = false;

  bool declares(Word name) const;
};

Outline outlineOf(const std::string &text);

} // namespace hetcheck
