#include "Pages.h"

#include "hetcheck/Frontend/Embedded.h"
#include "hetcheck/Report/Suppressions.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

namespace hetcheck {

CheckPage readPage(std::string_view name, std::string_view text) {
  std::string summary = llvm::StringRef(text).split('\n').second.trim().split("\n\n").first.str();
  llvm::replace(summary, '\n', ' ');
  if (const std::size_t end = summary.find(". "); end != std::string::npos) summary.resize(end + 1);
  return {std::string(name), summary, std::string(text)};
}

std::vector<CheckPage> checkPages() {
  std::vector<CheckPage> pages;
  const auto embedded = embeddedPages();
  for (const std::string_view name : checkNames) {
    const auto file =
        std::ranges::find(embedded, fmt::format("checks/{}.md", name), &EmbeddedFile::name);
    if (file != embedded.end())
      pages.push_back(readPage(name, file->text));
    else
      pages.push_back(
          readPage(name, fmt::format("# {}\n\nThis build has no page for it.\n", name)));
  }
  pages.push_back(readPage(unusedSuppression, R"(# unused-suppression

A comment suppresses a check that finds nothing there.

It is reported with `--unused-suppressions`. Remove the check's name from the comment.
)"));
  return pages;
}

std::vector<CheckPage> statusPages() {
  std::vector<CheckPage> pages;
  const auto file = std::ranges::find(embeddedPages(), "statuses.md", &EmbeddedFile::name);
  for (const llvm::StringRef part : llvm::drop_begin(llvm::split(file->text, "\n### ")))
    pages.push_back(readPage(part.split('\n').first, ("# " + part.split("\n## ").first).str()));
  return pages;
}

} // namespace hetcheck
