// Follows the strings from which a program puts its kernel sources and build options together.
#pragma once

#include "hetcheck/Eval/ApiContext.h"

namespace hetcheck::opencl {

class Text {
public:
  /// Stands for any characters that are not known.
  static constexpr char Hole = '\x01';

  struct Piece {
    std::string characters;
    /// Null if the characters were computed.
    const clang::StringLiteral *literal = nullptr;
    /// Of the first character in the literal.
    std::size_t offset = 0;
    /// The file that they stand for, as an #include; empty if they stand for themselves.
    std::string file;
  };

  Text() = default;
  explicit Text(std::string characters) : pieces_{{std::move(characters)}} {}
  /// Up to the literal's first null character.
  explicit Text(const clang::StringLiteral &literal);
  static Text unknown() { return Text(std::string(1, Hole)); }

  static Text ofFile(const std::string &path);

  Text &operator+=(const Text &other);
  Text slice(std::size_t start, std::size_t length = std::string::npos) const;
  /// A length that is not known is taken to be the text's own.
  Text cutTo(Term length) const;
  std::string str() const;
  bool isComplete() const;
  bool hasFile() const;
  /// With `other` in place of the first part that is not known, and without the others.
  Text filledWith(const Text &other) const;
  const std::vector<Piece> &pieces() const { return pieces_; }

private:
  std::vector<Piece> pieces_;
};

/// A string that was put together holds one symbol, which stands for its text, in place of its
/// first bytes. So it is copied, merged and lost as all other contents are.
class Texts {
public:
  /// Models std::string, string streams, sprintf and their like.
  explicit Texts(ApiContext &api);
  Texts(const Texts &) = delete;
  Texts &operator=(const Texts &) = delete;

  /// The text of the C string at `address`, which is empty for a null pointer.
  Text at(Term address);

private:
  std::optional<Text> storedAt(Term address);
  void store(Term address, Text text);
  void storeInBuffer(Term address, const Text &text);
  /// What an argument adds to a string or stream.
  Text of(const Call &call, std::size_t index);
  Text format(const Call &call, std::size_t index);
  Term lengthOf(const Text &text, ScalarType type);
  void addCStrings();
  void addStrings();
  void addStreams();
  // Files.cpp
  void addFiles();
  /// Remembers which kernel file `handle` reads, if any.
  void open(Term handle, const Text &path);
  std::optional<Text> fileBehind(Term handle);

  ApiContext &api_;
  TermMap<Text> texts_;
  /// Where each string stream keeps its text, by the object that holds it.
  std::map<ObjectId, Term> streams_;
  /// The kernel files that are open, by the object of each stream, its buffer or its iterator.
  std::map<ObjectId, Text> files_;
};

/// Where each character of `text` is written; invalid for those that were computed.
std::vector<clang::SourceLocation> originsOf(const Text &text, const clang::ASTContext &context);

} // namespace hetcheck::opencl
