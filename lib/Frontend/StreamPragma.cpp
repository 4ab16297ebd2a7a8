#include "StreamPragma.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <stdexcept>

namespace hetcheck {
namespace {

using Words = std::initializer_list<std::string_view>;

struct SyntaxError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The tokens from `begin` up to `end`.
struct Range {
  std::size_t begin = 0, end = 0;
  std::size_t size() const { return end - begin; }
};

/// `base[a][b]`.
struct Subscripted {
  Range base;
  std::vector<Range> subscripts;
};

/// The quoted form of `word` if it is among `quotedWords`, and otherwise nothing.
std::string_view quoted(std::string_view word, Words quotedWords) {
  for (const std::string_view option : quotedWords)
    if (option.substr(1, option.size() - 2) == word) return option;
  return {};
}

class Translator {
public:
  explicit Translator(std::span<const std::string_view> tokens) : tokens_(tokens) {}

  std::vector<PragmaToken> run() {
    const std::string_view name = at(0);
    if (name == "task") {
      open(R"("task")");
      clauses({1, tokens_.size()});
      close();
      for (const std::size_t stream : ownWindows_) declareWindow(stream);
    } else if (name == "tick") {
      open(R"("tick")");
      tick({1, tokens_.size()});
      close();
      add({";"});
    } else if (name == "taskwait" || name == "barrier") {
      open(name == "taskwait" ? R"("taskwait")" : R"("barrier")");
      close();
      add({";"});
    } else if (llvm::is_contained(Words{"parallel", "single", "taskgroup"}, name)) {
      open(R"("region")");
      close();
    } else if (name == "critical" || name == "atomic") {
      open(R"("exclusive")");
      close();
    }
    return std::move(result_);
  }

private:
  std::string_view at(std::size_t index) const {
    return index < tokens_.size() ? tokens_[index] : std::string_view();
  }

  bool isName(Range range) const {
    const std::string_view text = range.size() == 1 ? at(range.begin) : std::string_view();
    return !text.empty() && (llvm::isAlpha(text.front()) || text.front() == '_');
  }

  /// The position after the token at `index`, or after the brackets that it opens.
  std::size_t after(std::size_t index, std::size_t end) const {
    std::string expected;
    do {
      if (index == end) throw SyntaxError(std::string("expected '") + expected.back() + "'");
      const std::string_view token = at(index++);
      if (token == "(" || token == "[") {
        expected.push_back(token == "(" ? ')' : ']');
      } else if (llvm::is_contained(Words{")", "]", "{", "}", ";"}, token)) {
        if (expected.empty() || expected.back() != token.front())
          throw SyntaxError("unexpected '" + std::string(token) + "'");
        expected.pop_back();
      }
    } while (!expected.empty());
    return index;
  }

  /// The parts between the separators that lie outside all brackets.
  std::vector<Range> split(Range range, Words separators) const {
    std::vector<Range> parts{{range.begin, range.end}};
    for (std::size_t index = range.begin; index < range.end; index = after(index, range.end)) {
      if (!llvm::is_contained(separators, at(index))) continue;
      parts.back().end = index;
      parts.push_back({index + 1, range.end});
    }
    return parts;
  }

  Subscripted subscripted(Range range) const {
    Subscripted result{{range.begin, range.begin}};
    for (std::size_t index = range.begin; index < range.end;) {
      const std::size_t next = after(index, range.end);
      if (at(index) == "[") {
        result.subscripts.push_back({index + 1, next - 1});
      } else {
        result.subscripts.clear();
        result.base.end = next;
      }
      index = next;
    }
    return result;
  }

  void add(Words words) {
    for (const std::string_view word : words) result_.push_back({std::nullopt, word});
  }
  void copy(std::size_t index) { result_.push_back({index, at(index)}); }
  void open(std::string_view kind) { add({"for", "(", R"("omp")", ",", kind}); }
  void close() { add({";", ";", ")"}); }

  void operand(std::string_view key, Range range) {
    if (range.size() == 0) throw SyntaxError("expected an expression");
    add({",", key, ",", "("});
    for (std::size_t index = range.begin; index < range.end; ++index) copy(index);
    add({")"});
  }

  /// The index goes apart from the base, which may be a plain `void *`.
  void stream(Range range, bool isTarget = false) {
    const Subscripted parts = subscripted(range);
    if (!parts.subscripts.empty()) range.end = parts.subscripts.back().begin - 1;
    operand(isTarget ? R"("target")" : R"("base")", range);
    if (!parts.subscripts.empty())
      operand(isTarget ? R"("target index")" : R"("index")", parts.subscripts.back());
  }

  void window(Range range) {
    const Subscripted parts = subscripted(range);
    if (!isName(parts.base) || parts.subscripts.size() > 2)
      throw SyntaxError("expected a window: 'name', 'name[burst]' or 'name[streams][burst]'");
    operand(R"("window")", parts.base);
    if (parts.subscripts.size() == 2) operand(R"("streams")", parts.subscripts.front());
    if (!parts.subscripts.empty()) operand(R"("count")", parts.subscripts.back());
  }

  void connection(std::string_view clause, Range range) {
    const std::vector<Range> parts = split(range, {"<<", ">>"});
    if (clause == "inout_reuse") {
      if (parts.size() != 3 || at(parts[0].end) != ">>" || at(parts[1].end) != ">>")
        throw SyntaxError("expected 'stream >> window >> stream'");
      stream(parts[0]);
      window(parts[1]);
      stream(parts[2], true);
    } else if (parts.size() == 2) {
      const bool streamIsFirst = at(parts[0].end) == (clause == "output" ? "<<" : ">>");
      stream(parts[streamIsFirst ? 0 : 1]);
      window(parts[streamIsFirst ? 1 : 0]);
    } else if (isName(range)) {
      stream(range);
      ownWindows_.push_back(range.begin);
    } else {
      throw SyntaxError("expected the name of a stream, or a stream and its window");
    }
  }

  void clause(std::string_view name, Range arguments) {
    const std::string_view connects =
        quoted(name, {R"("input")", R"("output")", R"("peek")", R"("inout_reuse")"});
    const std::string_view shares =
        quoted(name, {R"("firstprivate")", R"("private")", R"("shared")", R"("lastprivate")"});
    if (!connects.empty()) {
      for (const Range item : split(arguments, {","})) {
        add({",", connects});
        connection(name, item);
      }
    } else if (!shares.empty()) {
      for (const Range item : split(arguments, {","})) {
        if (!isName(item)) throw SyntaxError("expected the name of a variable");
        operand(shares, item);
      }
    } else if (name == "if") {
      operand(R"("if")", arguments);
    } else if (name == "default") {
      if (at(arguments.begin) == "shared") add({",", R"("all shared")"});
    } else if (!llvm::is_contained(Words{"task_name", "untied", "mergeable", "final", "priority"},
                                   name)) {
      throw SyntaxError("'" + std::string(name) + "' is not a clause of an OpenStream task");
    }
  }

  void clauses(Range range) {
    for (std::size_t index = range.begin; index < range.end;) {
      const std::string_view name = at(index++);
      if (name == ",") continue;
      Range arguments{index, index};
      if (at(index) == "(") {
        index = after(index, range.end);
        arguments = {arguments.begin + 1, index - 1};
      }
      clause(name, arguments);
    }
  }

  void tick(Range range) {
    if (at(range.begin) != "(" || after(range.begin, range.end) != range.end)
      throw SyntaxError("expected '(stream)' or '(stream >> count)'");
    const Range inside{range.begin + 1, range.end - 1};
    const Range first = split(inside, {">>"}).front();
    add({",", R"("input")"});
    stream(first);
    if (first.end != inside.end) operand(R"("count")", {first.end + 1, inside.end});
  }

  /// A stream has the type of a pointer to its element; a plain `void *` carries handles.
  void declareWindow(std::size_t stream) {
    add({"for", "(", "__typeof__", "(", "*", "_Generic", "("});
    copy(stream);
    add({",", "void", "*", ":", "&"});
    copy(stream);
    add({",", "default", ":"});
    copy(stream);
    add({")", ")"});
    copy(stream);
    close();
  }

  std::span<const std::string_view> tokens_;
  std::vector<PragmaToken> result_;
  std::vector<std::size_t> ownWindows_;
};

} // namespace

llvm::Expected<std::vector<PragmaToken>> translatePragma(std::span<const std::string_view> tokens) {
  try {
    return Translator(tokens).run();
  } catch (const SyntaxError &error) {
    return llvm::createStringError(error.what());
  }
}

} // namespace hetcheck
