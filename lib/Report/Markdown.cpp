#include "hetcheck/Report/Markdown.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

namespace hetcheck {
namespace {

using llvm::StringRef;

/// Without the marks of links, code and emphasis.
std::string plain(StringRef marked) {
  const llvm::Regex link(R"(\[([^][]+)\]\([^() ]+\))");
  const llvm::Regex emphasis(R"((^|[ (])\*+([[:alpha:]][^*`]*)\*+)");
  std::string text = marked.str();
  while (link.match(text)) text = link.sub(R"(\1)", text);
  while (emphasis.match(text)) text = emphasis.sub(R"(\1\2)", text);
  std::erase(text, '`');
  return text;
}

class Renderer {
public:
  Renderer(std::size_t width, bool hasColour) : width_(width), hasColour_(hasColour) {}

  std::string render(StringRef page) {
    bool isCode = false;
    for (StringRef line : llvm::split(page.rtrim(), '\n')) {
      const bool isFence = line.starts_with("```");
      if (isFence || line.empty() || line.starts_with("- ") || line.starts_with("|")) flush();
      if (isFence)
        isCode = !isCode;
      else if (isCode || (line.starts_with("    ") && paragraph_.empty()))
        text_ += ((line.empty() ? "" : isCode ? "      " : "  ") + line + "\n").str();
      else if (line.starts_with("#"))
        text_ += heading(plain(line.ltrim("# ")));
      else if (line.starts_with("|"))
        addRow(line);
      else if (line.empty())
        endBlock();
      else
        paragraph_ += line.ltrim().str() + " ";
    }
    flush();
    return std::move(text_);
  }

private:
  std::string heading(const std::string &title) const {
    return (hasColour_ ? "\x1b[1m" + title + "\x1b[0m" : title) + "\n";
  }

  void endBlock() {
    hasHeader_ = false;
    text_ += '\n';
  }

  /// A table is too wide for a terminal, so each row becomes an item of a list.
  void addRow(StringRef row) {
    if (!std::exchange(hasHeader_, true) || row.starts_with("|---")) return;
    const auto [first, rest] = row.trim("| ").split(" | ");
    paragraph_ = ("- " + first + ": " + llvm::join(llvm::split(rest, " | "), "; ")).str();
    flush();
  }

  void flush() {
    if (paragraph_.empty()) return;
    const std::string indent = paragraph_.starts_with("- ") ? "    " : "  ";
    const std::string words = plain(StringRef(paragraph_).rtrim());
    std::string line = " ";
    for (const StringRef word : llvm::split(words, ' ')) {
      if (line.size() + 1 + word.size() > width_ && line.size() > indent.size())
        text_ += std::exchange(line, indent.substr(1)) + "\n";
      line += " " + word.str();
    }
    text_ += line + "\n";
    paragraph_.clear();
  }

  std::size_t width_;
  bool hasColour_;
  bool hasHeader_ = false;
  std::string text_, paragraph_;
};

} // namespace

std::string renderMarkdown(std::string_view page, std::size_t width, bool hasColour) {
  return Renderer(width, hasColour).render(page);
}

} // namespace hetcheck
