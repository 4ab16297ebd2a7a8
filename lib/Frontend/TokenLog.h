// The program's tokens as the parser got them, for reading code that Clang could not.
#pragma once

#include <clang/Basic/SourceLocation.h>
#include <clang/Basic/TokenKinds.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringMap.h>

#include <optional>
#include <span>
#include <vector>

namespace hetcheck {

/// Any position may be asked about: one outside the log holds no token.
class TokenLog {
public:
  /// What an unqualified name was declared as when it was read.
  enum class Meaning : std::uint8_t { None, Type, Value };
  struct Token {
    clang::tok::TokenKind kind = clang::tok::unknown;
    Meaning meaning = Meaning::None;
    clang::SourceLocation location;
    /// Of an identifier.
    llvm::StringRef text;
  };
  /// [begin, end)
  struct Range {
    std::size_t begin = 0, end = 0;
    std::size_t size() const { return end - begin; }
  };

  void add(const Token &token) { tokens_.push_back(token); }
  std::size_t size() const { return tokens_.size(); }
  const Token &operator[](std::size_t index) const;

  template <class... Kinds> bool is(std::size_t index, Kinds... kinds) const {
    return (((*this)[index].kind == kinds) || ...);
  }
  bool isName(std::size_t index) const { return is(index, clang::tok::identifier); }
  /// Whether it is a name after `.` or `->`.
  bool isMember(std::size_t index) const;
  /// A keyword that names a type or starts its name.
  bool isTypeKeyword(std::size_t index) const;
  /// `const`, an address space and their like.
  bool isQualifier(std::size_t index) const;

  std::optional<std::size_t> find(clang::SourceLocation location) const;
  /// The positions of an identifier, in order.
  std::span<const std::size_t> usesOf(llvm::StringRef name) const;

  /// Past the bracket that closes the `(`, `[` or `{` at `open`.
  std::size_t pastBrackets(std::size_t open) const;
  /// Past the template arguments that start at `index`; `index` itself if none do.
  std::size_t pastTemplateArguments(std::size_t index) const;
  /// The first of the qualifiers before the name at `index`; `index` itself if it has none.
  std::size_t startOfQualifiedName(std::size_t index) const;
  /// Past a name with its qualifiers and template arguments.
  std::size_t pastQualifiedName(std::size_t index) const;
  /// The parts between the commas of the list whose brackets are the ends of `list`.
  std::vector<Range> itemsOf(Range list) const;
  /// As far as the nearest semicolons and braces.
  Range statementAround(std::size_t index) const;
  /// Where a variable that is declared at `index` can be named.
  Range scopeFrom(std::size_t index) const;

private:
  void buildIndex() const;

  std::vector<Token> tokens_;
  mutable llvm::DenseMap<clang::SourceLocation, std::size_t> positions_;
  mutable llvm::StringMap<std::vector<std::size_t>> uses_;
  mutable std::size_t indexed_ = 0;
};

/// Whether a name is spelt as macros are by convention: `TILE_SIZE` or `__inline_hint__`.
bool isSpeltAsMacro(llvm::StringRef name);

} // namespace hetcheck
