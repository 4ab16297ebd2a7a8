#include "Pragma.h"

#include <llvm/ADT/StringExtras.h>

namespace hetcheck::repair {
using namespace clang;
namespace {

constexpr StringRef Blanks = " \t\\\r\n";

bool isWordByte(char byte) { return llvm::isAlnum(byte) || byte == '_'; }

Passage trimmed(const FileText &file, std::size_t begin, std::size_t end) {
  const StringRef text = file.all().slice(begin, end).trim(Blanks);
  begin = text.data() - file.all().data();
  return {&file, begin, begin + text.size()};
}

/// From the opening parenthesis at the clause's end. `text` ends with the directive.
void readList(Clause &clause, StringRef text) {
  const FileText &file = *clause.whole.file;
  std::size_t &at = clause.whole.end;
  std::size_t start = ++at;
  for (int depth = 1; depth > 0 && at < text.size(); ++at) {
    const char byte = text[at];
    depth += StringRef("([").contains(byte) - StringRef(")]").contains(byte);
    if (text.substr(at).starts_with("::")) {
      ++at;
    } else if (depth == 1 && byte == ':') {
      clause.modifier = trimmed(file, std::exchange(start, at + 1), at);
      clause.items.clear();
    } else if (depth == 0 || (depth == 1 && byte == ',')) {
      clause.items.push_back(trimmed(file, std::exchange(start, at + 1), at));
    }
  }
}

} // namespace

std::optional<Pragma> Pragma::on(const FileText &file, unsigned line) {
  StringRef head = file.line(line).ltrim();
  if (!head.consume_front("#")) return {};
  head = head.ltrim();
  if (!head.consume_front("pragma")) return {};
  std::size_t at = file.endOf(line) - head.size();
  while (file.line(line).ends_with("\\")) ++line;
  const StringRef text = file.all().take_front(file.endOf(line));
  Pragma pragma;
  while ((at = text.find_first_not_of(" \t\\\r\n,", at)) != StringRef::npos &&
         isWordByte(text[at])) {
    const Passage name{&file, at, at + text.substr(at).take_while(isWordByte).size()};
    Clause &clause = pragma.clauses.emplace_back(Clause{name, name});
    if (const std::size_t next = text.find_first_not_of(Blanks, name.end);
        text.substr(next).starts_with("(")) {
      clause.whole.end = next;
      readList(clause, text);
    }
    at = clause.whole.end;
  }
  if (pragma.clauses.empty() || !llvm::is_contained({"omp", "acc"}, pragma.clauses[0].name.text()))
    return std::nullopt;
  return pragma;
}

std::optional<Pragma> Pragma::of(const Spot &statement) {
  if (!statement || !isDirective(statement.node())) return {};
  const Passage passage = statement.source->pragmaAt(statement.node().getBeginLoc());
  return passage ? on(*passage.file, passage.file->lineAt(passage.begin)) : std::nullopt;
}

const Clause *Pragma::find(StringRef name) const {
  const auto found =
      llvm::find_if(clauses, [&](const Clause &clause) { return clause.name.text() == name; });
  return found == clauses.end() ? nullptr : &*found;
}

std::vector<Pragma> pragmasAround(const Spot &spot) {
  std::vector<Pragma> found;
  for (std::size_t length = spot.path.size(); length > 0; --length)
    if (std::optional<Pragma> pragma = Pragma::of(spot.upTo(length)))
      found.push_back(std::move(*pragma));
  return found;
}

void removeFromList(Editor &editor, const Passage &word) {
  const StringRef before = word.file->all().take_front(word.begin).rtrim(" \t,");
  editor.replace({word.file, before.size(), word.end}, "");
}

} // namespace hetcheck::repair
