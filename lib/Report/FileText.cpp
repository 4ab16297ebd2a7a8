#include "hetcheck/Report/FileText.h"

#include <llvm/ADT/STLExtras.h>

namespace hetcheck {

FileText::FileText(std::string path, std::string text)
    : path_(std::move(path)), text_(std::move(text)), starts_{0} {
  for (std::size_t at = 0; (at = text_.find_first_of("\r\n", at)) != std::string::npos;)
    starts_.push_back(at += all().substr(at).starts_with("\r\n") ? 2 : 1);
}

std::size_t FileText::startOf(unsigned line) const {
  return line == 0 || line > lineCount() ? text_.size() : starts_[line - 1];
}

std::size_t FileText::endOf(unsigned line) const {
  return std::min(text_.find_first_of("\r\n", startOf(line)), text_.size());
}

unsigned FileText::lineAt(std::size_t offset) const {
  return static_cast<unsigned>(llvm::upper_bound(starts_, offset) - starts_.begin());
}

std::size_t FileText::offsetOf(const Place &place) const {
  return startOf(place.line) + std::max(place.column, 1U) - 1;
}

Place FileText::placeAt(std::size_t offset) const {
  const unsigned line = lineAt(offset);
  return {path_, line, static_cast<unsigned>(offset - startOf(line) + 1)};
}

llvm::StringRef FileText::lineBreakAt(std::size_t offset) const {
  const unsigned line = std::min(lineAt(offset), lineCount() - 1);
  return line == 0 ? "\n" : all().slice(endOf(line), startOf(line + 1));
}

} // namespace hetcheck
