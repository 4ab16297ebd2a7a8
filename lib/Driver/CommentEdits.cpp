#include "CommentEdits.h"

#include "hetcheck/Frontend/SourceText.h"

#include <llvm/ADT/StringExtras.h>

namespace hetcheck {
namespace {

void forEachPlace(FileResult &result, llvm::function_ref<void(Place &)> visit) {
  for (Finding &finding : result.report.findings) {
    for (Place *place : {&finding.place, &finding.kernel, &finding.entry}) visit(*place);
    for (Note &note : finding.notes) visit(note.place);
  }
  for (OpenQuestion &question : result.questions)
    for (Place *place : {&question.kernel, &question.first, &question.second}) visit(*place);
  for (KernelVerdict &kernel : result.report.kernels) visit(kernel.place);
  Linkage &linkage = result.linkage;
  const auto moved = [&](Place place) { return visit(place), place; };
  for (std::set<Place> *places : {&linkage.called, &linkage.lost})
    for (const Place &place : std::exchange(*places, {})) places->insert(moved(place));
  for (const auto &[kernel, entries] : std::exchange(linkage.entries, {}))
    for (const EntryPoint &entry : entries)
      linkage.entries[moved(kernel)].insert({moved(entry.place), entry.name});
}

/// The numbers in the texts that may name lines. Such a text does not always say of which file.
std::set<unsigned> linesInTexts(const Report &report) {
  std::set<unsigned> lines;
  const auto add = [&](llvm::StringRef text, bool isAll = false) {
    if (!isAll) text = text.substr(text.find("line"));
    for (unsigned number = 0; !(text = text.drop_until(llvm::isDigit)).empty();
         text = text.drop_while(llvm::isDigit))
      if (llvm::to_integer(text.take_while(llvm::isDigit), number, 10)) lines.insert(number);
  };
  for (const Finding &finding : report.findings) {
    add(finding.message);
    add(finding.picture);
    for (const Note &note : finding.notes) add(note.message);
  }
  for (const KernelVerdict &kernel : report.kernels) add(kernel.reason);
  for (const ReportedGap &gap : report.gaps) add(gap.message);
  add(report.files.front().reason, true);
  add(report.files.front().model);
  return lines;
}

} // namespace

void noteCodeOfHeaders(FileResult &result, const Inputs &inputs) {
  std::map<std::string, std::set<unsigned>> named;
  forEachPlace(result, [&](const Place &place) { named[place.path].insert(place.line); });
  const std::set<unsigned> inTexts = linesInTexts(result.report);
  for (const std::string &path :
       llvm::concat<const std::string>(result.covered, result.linkage.files)) {
    const auto text = kindOfFile(path) == FileKind::Header && !result.linkage.code.contains(path)
                          ? llvm::expectedToOptional(readText(path))
                          : std::nullopt;
    // It may have been edited again since the parse.
    if (!text || !llvm::is_contained(llvm::make_second_range(inputs), stampOfText(*text))) continue;
    const Code code = codeOf(*text);
    auto &[stamp, positions] = result.linkage.code[path];
    stamp = code.stamp;
    for (const auto [position, line] : llvm::enumerate(code.lines))
      if (named[path].contains(line) || inTexts.contains(line))
        positions[line] = static_cast<unsigned>(position);
  }
}

bool followEdit(FileResult &result, const std::string &header) {
  const auto known = result.linkage.code.find(header);
  const auto text = llvm::expectedToOptional(readText(header));
  if (known == result.linkage.code.end() || !text) return false;
  const auto &[stamp, positions] = known->second;
  const Code code = codeOf(*text);
  // Edits go by bytes, and by the comments around them.
  const auto isEdited = [&](const Finding &finding) {
    return llvm::any_of(finding.repairs, [&](const Repair &repair) {
      return llvm::any_of(repair.edits,
                          [&](const Edit &edit) { return edit.begin.path == header; });
    });
  };
  if (code.stamp != stamp || llvm::any_of(result.report.findings, isEdited)) return false;
  bool holds = llvm::all_of(linesInTexts(result.report), [&](unsigned line) {
    return !positions.contains(line) || code.lines[positions.at(line)] == line;
  });
  forEachPlace(result, [&](Place &place) {
    if (place.path != header) return;
    // A place within a raw string is on no line of code.
    holds &= positions.contains(place.line);
    if (holds) place.line = code.lines[positions.at(place.line)];
  });
  return holds;
}

} // namespace hetcheck
