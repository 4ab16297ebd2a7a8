#include "hetcheck/Report/Json.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace hetcheck {

namespace json = llvm::json;

namespace {

constexpr int reportVersion = 1;

/// JSON holds only UTF-8, so any other name also stands there in hexadecimal.
json::Object withPath(const std::string &path, json::Object object) {
  object["path"] = jsonText(path);
  if (!json::isUTF8(path)) object["pathBytes"] = llvm::toHex(path, /*LowerCase=*/true);
  return object;
}

bool mapPath(json::ObjectMapper &mapper, std::string &path) {
  std::string bytes;
  return mapper.map("path", path) && mapper.mapOptional("pathBytes", bytes) &&
         (bytes.empty() || llvm::tryGetFromHex(bytes, path));
}

json::Object placed(const Place &place, json::Object object) {
  object = withPath(place.path, std::move(object));
  object["line"] = place.line;
  object["column"] = place.column;
  return object;
}

bool mapPlace(json::ObjectMapper &mapper, Place &place) {
  std::uint64_t line = 0;
  std::uint64_t column = 0;
  if (!mapPath(mapper, place.path) || !mapper.map("line", line) ||
      !mapper.mapOptional("column", column))
    return false;
  place.line = line;
  place.column = column;
  return true;
}

template <class Enum, std::size_t size>
bool readName(const json::Value &value, Enum &result,
              const std::array<std::string_view, size> &names, json::Path path) {
  const auto found = std::ranges::find(names, std::string_view(value.getAsString().value_or("")));
  if (found == names.end()) {
    path.report("unknown value");
    return false;
  }
  result = static_cast<Enum>(found - names.begin());
  return true;
}

} // namespace

// LLVM finds these by argument-dependent lookup, which does not reach an unnamed namespace.

static json::Value toJSON(const Note &note) {
  json::Object object{{"message", jsonText(note.message)}};
  if (note.isCounterpart) object["counterpart"] = true;
  if (note.isStep) object["step"] = true;
  return placed(note.place, std::move(object));
}

static json::Value toJSON(const Edit &edit) {
  return placed(edit.begin, json::Object{{"endLine", edit.end.line},
                                         {"endColumn", edit.end.column},
                                         {"text", jsonText(edit.text)}});
}

static json::Value toJSON(const Fix &fix) {
  json::Object object{{"description", jsonText(fix.description)},
                      {"verified", fix.isVerified()},
                      {"edits", fix.edits}};
  if (!fix.isVerified()) object["reason"] = jsonText(fix.objection);
  return object;
}

static json::Value toJSON(const ReportedFinding &finding) {
  json::Object object{{"check", jsonText(finding.check)},
                      {"confidence", jsonText(nameOf(finding.confidence))},
                      {"message", jsonText(finding.message)},
                      {"fingerprint", finding.fingerprint},
                      {"notes", finding.notes}};
  if (!finding.picture.empty()) object["picture"] = jsonText(finding.picture);
  if (!finding.cause.empty()) object["cause"] = jsonText(finding.cause);
  if (!finding.members.empty()) object["members"] = finding.members;
  if (finding.fix) object["fix"] = *finding.fix;
  return placed(finding.place, std::move(object));
}

static json::Value toJSON(const FileVerdict &file) {
  json::Object object{{"status", jsonText(nameOf(file.status))}, {"reason", jsonText(file.reason)}};
  if (!file.model.empty()) object["model"] = jsonText(file.model);
  return withPath(file.path, std::move(object));
}

static json::Value toJSON(const KernelVerdict &kernel) {
  json::Object object{{"name", jsonText(kernel.name)},
                      {"status", jsonText(nameOf(kernel.status))},
                      {"reason", jsonText(kernel.reason)}};
  if (!kernel.provedIf.empty())
    object["provedIf"] = json::Array(llvm::map_range(kernel.provedIf, jsonText));
  if (kernel.hasStandInArguments) object["standInArguments"] = true;
  if (const auto &[kind, subject] = kernel.obstacle; kind != Obstacle::Kind::None)
    object["obstacle"] = json::Object{{"kind", jsonText(obstacleNames[std::size_t(kind)])},
                                      {"subject", jsonText(subject)}};
  return placed(kernel.place, std::move(object));
}

static json::Value toJSON(const ReportedGap &gap) {
  return withPath(gap.path, json::Object{{"message", jsonText(gap.message)}});
}

static bool fromJSON(const json::Value &value, Confidence &result, json::Path path) {
  return readName(value, result, confidenceNames, path);
}

static bool fromJSON(const json::Value &value, FileStatus &result, json::Path path) {
  return readName(value, result, fileStatusNames, path);
}

static bool fromJSON(const json::Value &value, KernelStatus &result, json::Path path) {
  return readName(value, result, kernelStatusNames, path);
}

static bool fromJSON(const json::Value &value, Note &note, json::Path path) {
  json::ObjectMapper mapper(value, path);
  return mapper && mapPlace(mapper, note.place) && mapper.map("message", note.message) &&
         mapper.mapOptional("counterpart", note.isCounterpart) &&
         mapper.mapOptional("step", note.isStep);
}

static bool fromJSON(const json::Value &value, Edit &edit, json::Path path) {
  json::ObjectMapper mapper(value, path);
  std::uint64_t line = 0;
  std::uint64_t column = 0;
  if (!mapper || !mapPlace(mapper, edit.begin) || !mapper.map("endLine", line) ||
      !mapper.map("endColumn", column))
    return false;
  edit.end = {edit.begin.path, static_cast<unsigned>(line), static_cast<unsigned>(column)};
  return mapper.map("text", edit.text);
}

static bool fromJSON(const json::Value &value, Fix &fix, json::Path path) {
  json::ObjectMapper mapper(value, path);
  bool isVerified = false;
  return mapper && mapper.map("description", fix.description) && mapper.map("edits", fix.edits) &&
         mapper.map("verified", isVerified) && (isVerified || mapper.map("reason", fix.objection));
}

static bool fromJSON(const json::Value &value, Obstacle::Kind &result, json::Path path) {
  return readName(value, result, obstacleNames, path);
}

static bool fromJSON(const json::Value &value, Obstacle &obstacle, json::Path path) {
  json::ObjectMapper mapper(value, path);
  return mapper && mapper.map("kind", obstacle.kind) && mapper.map("subject", obstacle.subject);
}

static bool fromJSON(const json::Value &value, ReportedFinding &finding, json::Path path) {
  json::ObjectMapper mapper(value, path);
  return mapper && mapPlace(mapper, finding.place) && mapper.map("check", finding.check) &&
         mapper.map("confidence", finding.confidence) && mapper.map("message", finding.message) &&
         mapper.map("fingerprint", finding.fingerprint) && mapper.map("notes", finding.notes) &&
         mapper.mapOptional("picture", finding.picture) &&
         mapper.mapOptional("cause", finding.cause) &&
         mapper.mapOptional("members", finding.members) && mapper.map("fix", finding.fix);
}

static bool fromJSON(const json::Value &value, FileVerdict &file, json::Path path) {
  json::ObjectMapper mapper(value, path);
  return mapper && mapPath(mapper, file.path) && mapper.map("status", file.status) &&
         mapper.mapOptional("reason", file.reason) && mapper.mapOptional("model", file.model);
}

static bool fromJSON(const json::Value &value, KernelVerdict &kernel, json::Path path) {
  json::ObjectMapper mapper(value, path);
  return mapper && mapPlace(mapper, kernel.place) && mapper.map("name", kernel.name) &&
         mapper.map("status", kernel.status) && mapper.mapOptional("reason", kernel.reason) &&
         mapper.mapOptional("provedIf", kernel.provedIf) &&
         mapper.mapOptional("standInArguments", kernel.hasStandInArguments) &&
         mapper.mapOptional("obstacle", kernel.obstacle);
}

static bool fromJSON(const json::Value &value, ReportedGap &gap, json::Path path) {
  json::ObjectMapper mapper(value, path);
  return mapper && mapPath(mapper, gap.path) && mapper.map("message", gap.message);
}

static json::Value toJSON(const Shard &shard) {
  return json::Object{{"index", shard.index}, {"count", shard.count}};
}

static bool fromJSON(const json::Value &value, Shard &shard, json::Path path) {
  json::ObjectMapper mapper(value, path);
  if (!mapper || !mapper.map("index", shard.index) || !mapper.map("count", shard.count))
    return false;
  if (shard.index >= 1 && shard.index <= shard.count) return true;
  path.field("index").report("expected a number from 1 to the count");
  return false;
}

json::Value toJSON(const Report &report) {
  json::Array kernels;
  for (const auto &[index, kernel] : llvm::enumerate(report.kernels)) {
    json::Object object = std::move(*toJSON(kernel).getAsObject());
    if (const std::string label = report.labelOf(kernel); label != kernel.name)
      object["label"] = jsonText(label);
    if (report.lostProofs.contains(index)) object["wasProved"] = true;
    kernels.push_back(std::move(object));
  }
  json::Object object{{"version", reportVersion},      {"findings", report.findings},
                      {"files", report.files},         {"kernels", std::move(kernels)},
                      {"gaps", report.gaps},           {"suppressed", report.suppressed},
                      {"baselined", report.baselined}, {"shard", report.shard}};
  if (report.fixed > 0) object["fixed"] = report.fixed;
  return object;
}

bool fromJSON(const json::Value &value, Report &report, json::Path path) {
  json::ObjectMapper mapper(value, path);
  int version = 0;
  if (!mapper || !mapper.map("version", version)) return false;
  if (version != reportVersion) {
    path.field("version").report("unknown version");
    return false;
  }
  return mapper.map("findings", report.findings) && mapper.map("files", report.files) &&
         mapper.map("kernels", report.kernels) && mapper.mapOptional("gaps", report.gaps) &&
         mapper.mapOptional("suppressed", report.suppressed) &&
         mapper.mapOptional("baselined", report.baselined) &&
         mapper.mapOptional("fixed", report.fixed) && mapper.mapOptional("shard", report.shard);
}

json::Value jsonText(std::string_view text) {
  return json::isUTF8(text) ? std::string(text) : json::fixUTF8(text);
}

std::string printJson(const json::Value &value) { return llvm::formatv("{0:2}\n", value); }

} // namespace hetcheck
