// OpenStream's pragmas and attributes, which Clang does not know.
//
// A stream or `stream_ref` of `T` is given the type `T *`: like a handle it takes the room of a
// pointer, and it still says what its elements are.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace clang {
class Expr;
class Preprocessor;
class Stmt;
class VarDecl;
} // namespace clang

namespace hetcheck {

/// `base` or `base[index]`. The elements are handles whatever the type of `base` is.
struct StreamName {
  const clang::Expr *base = nullptr, *index = nullptr;
};

/// One item of a clause that connects a window to a stream.
struct StreamClause {
  enum class Kind : std::uint8_t { Input, Output, Peek, Reuse };
  Kind kind = Kind::Input;
  StreamName stream;
  /// Where `inout_reuse` writes.
  StreamName target;
  /// Null for a tick.
  const clang::VarDecl *window = nullptr;
  /// The subscripts of `window[streams][count]`; each may be null.
  const clang::Expr *streams = nullptr, *count = nullptr;
};

struct StreamDirective {
  enum class Kind : std::uint8_t {
    Task,
    Tick,
    Taskwait,
    Barrier,
    Region,    ///< `parallel`, `single` or `taskgroup`, whose end joins tasks at any depth
    Exclusive, ///< `critical` or `atomic`
  };
  Kind kind = Kind::Task;
  std::vector<StreamClause> clauses;
  std::vector<const clang::VarDecl *> firstprivate, privates, shared, lastprivate;
  bool sharesByDefault = false;
  /// Of the `if` clause; may be null.
  const clang::Expr *condition = nullptr;
  const clang::Stmt *body = nullptr;
  /// False if a clause has a parse error; the other fields are then incomplete.
  bool isValid = true;
};

/// Makes the preprocessor put each `#pragma omp` into the AST. One that is malformed is an error.
void readStreamPragmas(clang::Preprocessor &preprocessor);

/// The directive that a statement stands for, if any.
std::optional<StreamDirective> streamDirectiveOf(const clang::Stmt &statement);
/// Whether a declaration makes new streams, and does not only hold their handles.
bool createsStreams(const clang::VarDecl &variable);

} // namespace hetcheck
