#include "Editor.h"

#include <clang/AST/StmtCXX.h>
#include <llvm/ADT/StringExtras.h>

namespace hetcheck::repair {
using namespace clang;
namespace {

StringRef textBefore(const Passage &passage) {
  const FileText &file = *passage.file;
  return file.all().slice(file.startOf(file.lineAt(passage.begin)), passage.begin);
}

StringRef textAfter(const Passage &passage) {
  const FileText &file = *passage.file;
  return file.all().slice(passage.end, file.endOf(file.lineAt(passage.end)));
}

bool isPragma(StringRef line) {
  line = line.ltrim();
  return line.consume_front("#") && line.ltrim().starts_with("pragma");
}

bool startsLine(const Passage &passage) {
  const FileText &file = *passage.file;
  return textBefore(passage).trim().empty() &&
         !file.line(file.lineAt(passage.begin) - 1).ends_with("\\");
}

bool endsLine(const Passage &passage) {
  const StringRef rest = textAfter(passage).trim();
  return rest.empty() || (rest.starts_with("//") && !rest.ends_with("\\"));
}

/// A kernel that is written with one string literal for each line keeps that form.
///   "  tile[t] = in[t];\n"
bool startsLiteral(const Passage &passage) { return textBefore(passage).trim() == "\""; }
constexpr StringRef EndOfLiteral = R"(\n")";

/// That of the code which a directive stands among.
std::string codeIndentOf(const Passage &passage) {
  const FileText &file = *passage.file;
  unsigned line = file.lineAt(passage.begin);
  while (line < file.lineCount() &&
         (file.line(line).ltrim().starts_with("#") || file.line(line - 1).ends_with("\\") ||
          file.line(line).trim().empty()))
    ++line;
  return indentOf({&file, file.startOf(line), 0});
}

/// Directives start in the first column if the file's first one of that kind does.
std::string indented(const FileText &file, const std::string &indent, StringRef text) {
  if (!isPragma(text)) return indent + text.str();
  const std::size_t model = file.all().find(text.take_front(StringRef("#pragma omp").size()));
  const bool isFlush = model != StringRef::npos && file.placeAt(model).column == 1;
  return (isFlush ? "" : indent) + text.str();
}

/// The last token of the head of a loop or a choice, if the statement is its body.
std::optional<SourceLocation> headOf(const Spot &statement) {
  const Stmt *parent = statement.parent();
  if (const auto *choice = dyn_cast<IfStmt>(parent))
    return &statement.node() == choice->getThen() ? choice->getRParenLoc() : choice->getElseLoc();
  if (const auto *loop = dyn_cast<ForStmt>(parent)) return loop->getRParenLoc();
  if (const auto *loop = dyn_cast<CXXForRangeStmt>(parent)) return loop->getRParenLoc();
  if (const auto *loop = dyn_cast<WhileStmt>(parent)) return loop->getRParenLoc();
  if (const auto *loop = dyn_cast<DoStmt>(parent)) return loop->getDoLoc();
  return std::nullopt;
}

/// The line of the `#if` whose `#endif` stands right above `line`; `line` if none does.
unsigned startOfConditional(const FileText &file, unsigned line) {
  int depth = 0;
  for (unsigned above = line - 1; above > 0; --above) {
    StringRef text = file.line(above).ltrim();
    if (text.consume_front("#"))
      depth += text.ltrim().starts_with("endif") - text.ltrim().starts_with("if");
    if (depth <= 0) return depth == 0 && above + 1 < line ? above : line;
  }
  return line;
}

/// The last line of what precedes a statement.
unsigned lineBefore(const Spot &statement) {
  const Source &source = *statement.source;
  unsigned line = source.unit().place(statement.parent()->getBeginLoc()).line;
  for (const Stmt *sibling : childrenOf(*statement.parent())) {
    if (sibling == &statement.node()) break;
    if (const Passage passage = source.statementOf(*sibling))
      line = passage.file->lineAt(passage.end);
  }
  return line;
}

} // namespace

std::string indentOf(const Passage &passage) {
  if (!passage) return "";
  return passage.file->line(passage.file->lineAt(passage.begin)).take_while(llvm::isSpace).str();
}

bool hasConditional(const Passage &passage) {
  if (!passage) return false;
  const FileText &file = *passage.file;
  for (unsigned line = file.lineAt(passage.begin); line <= file.lineAt(passage.end); ++line)
    if (file.line(line).ltrim().starts_with("#") && !isPragma(file.line(line))) return true;
  return false;
}

Editor &Editor::require(bool holds) {
  hasFailed_ |= !holds;
  return *this;
}

Editor &Editor::replace(const Passage &passage, StringRef text) {
  if (!passage) return require(false);
  std::string converted;
  for (const char byte : text)
    if (byte == '\n' && !StringRef(converted).ends_with("\r"))
      converted += passage.file->lineBreakAt(passage.begin);
    else
      converted += byte;
  if (converted != passage.text()) edits_.emplace_back(passage, std::move(converted));
  return *this;
}

Editor &Editor::exchange(const Passage &one, const Passage &other) {
  return require(one.text() != other.text()).replace(one, other.text()).replace(other, one.text());
}

void Editor::putBefore(const Spot &statement, const Passage &passage, const std::string &line,
                       const std::string &indent) {
  const FileText &file = *passage.file;
  unsigned first = file.lineAt(passage.begin);
  const auto startOf = [&](unsigned number) {
    return Passage{&file, file.startOf(number), file.startOf(number)};
  };
  if (statement.source->isEmbedded() && startsLiteral(passage)) {
    replace(startOf(first), (textBefore(passage) + line + EndOfLiteral + "\n").str());
  } else if (startsLine(passage)) {
    // A comment and a `#pragma unroll` stay with the statement that they are for.
    const unsigned limit = lineBefore(statement) + 1;
    while (first > limit &&
           (file.line(first - 1).ltrim().starts_with("//") || isPragma(file.line(first - 1))))
      --first;
    // So does one that only some builds see.
    if (const unsigned start = startOfConditional(file, first); start >= limit)
      for (unsigned above = start; above < first; ++above)
        if (isPragma(file.line(above))) first = start;
    replace(startOf(first), indented(file, indent, line) + "\n");
  } else {
    replace(passage.start(),
            isPragma(line) ? "\n" + indented(file, indent, line) + "\n" + indent : line + " ");
  }
}

void Editor::putAfter(const Spot &statement, const Passage &passage, const std::string &line,
                      const std::string &indent) {
  const FileText &file = *passage.file;
  const std::size_t end = file.endOf(file.lineAt(passage.end));
  if (statement.source->isEmbedded() && startsLiteral(passage) &&
      textAfter(passage).trim() == EndOfLiteral)
    replace({&file, end, end}, ("\n" + textBefore(passage) + line + EndOfLiteral).str());
  else if (endsLine(passage) && (startsLine(passage) || isPragma(line)))
    replace({&file, end, end}, "\n" + indented(file, indent, line));
  else
    replace(passage.finish(),
            isPragma(line) ? "\n" + indented(file, indent, line) + "\n" + indent : " " + line);
}

Editor &Editor::surround(const Spot &statement, const std::vector<std::string> &before,
                         const std::vector<std::string> &after) {
  if (!statement || !statement.parent()) return require(false);
  const Source &source = *statement.source;
  const Passage passage = source.statementOf(statement.node());
  const std::optional<SourceLocation> headEnd = headOf(statement);
  const Passage head = source.passageOf(headEnd.value_or(statement.parent()->getBeginLoc()));
  // What holds the statement must be written out too, or this would end up in a macro's argument.
  if (!passage || head.file != passage.file || (head.end > passage.begin && !headEnd))
    return require(false);
  if (headEnd)
    require(!hasConditional({head.file, head.begin, passage.end})).replace(head.finish(), " {");
  for (const std::string &line : before) putBefore(statement, passage, line, codeIndentOf(passage));
  for (const std::string &line : after) putAfter(statement, passage, line, codeIndentOf(passage));
  if (!headEnd) return *this;
  const Passage outer = source.passageOf(statement.parent()->getBeginLoc());
  const bool hasDirective = llvm::any_of(after, isPragma) && endsLine(passage);
  const std::size_t end = passage.file->endOf(passage.file->lineAt(passage.end));
  if (hasDirective) return replace({passage.file, end, end}, "\n" + indentOf(outer) + "}");
  putAfter(statement, passage, "}", indentOf(outer));
  return *this;
}

Editor &Editor::insert(const Slot &slot, const std::vector<std::string> &lines) {
  return slot.isAfter ? surround(slot.statement, {}, lines) : surround(slot.statement, lines, {});
}

Editor &Editor::interrupt(const Spot &statement, const std::vector<std::string> &lines,
                          const std::string &indent) {
  const Passage passage = statement.source->statementOf(statement.node());
  if (!passage) return require(false);
  for (const std::string &line : lines) putBefore(statement, passage, line, indent);
  return *this;
}

Editor &Editor::attach(const Spot &statement, const std::string &directive) {
  return interrupt(statement, {directive},
                   indentOf(statement.source->statementOf(statement.node())));
}

Editor &Editor::remove(const Spot &statement) {
  const Passage passage = statement.source->statementOf(statement.node());
  if (!passage || !isa<CompoundStmt>(statement.parent())) return require(false);
  const FileText &file = *passage.file;
  if (!startsLine(passage) || !textAfter(passage).trim().empty()) return replace(passage, "");
  return replace(
      {&file, file.startOf(file.lineAt(passage.begin)), file.startOf(file.lineAt(passage.end) + 1)},
      "");
}

std::vector<Edit> Editor::edits() const {
  std::multimap<std::pair<Place, Place>, std::string> sorted;
  for (const auto &[passage, text] : edits_)
    sorted.insert(
        {{passage.file->placeAt(passage.begin), passage.file->placeAt(passage.end)}, text});
  std::vector<Edit> joined;
  for (const auto &[range, text] : sorted) {
    Edit edit{range.first, range.second, text};
    if (!joined.empty() && edit.begin != edit.end && joined.back() == edit) continue;
    if (hasFailed_ || (!joined.empty() && edit.begin < joined.back().end)) return {};
    if (joined.empty() || joined.back().end != edit.begin) {
      joined.push_back(std::move(edit));
    } else {
      joined.back().end = edit.end;
      joined.back().text += edit.text;
    }
  }
  return joined;
}

} // namespace hetcheck::repair
