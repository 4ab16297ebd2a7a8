#include "hetcheck/Report/Baseline.h"

#include "hetcheck/Report/Json.h"

namespace hetcheck {

namespace json = llvm::json;

namespace {

constexpr int baselineVersion = 1;

struct Entry {
  std::string fingerprint;
};

bool fromJSON(const json::Value &value, Entry &entry, json::Path path) {
  json::ObjectMapper mapper(value, path);
  return mapper && mapper.map("fingerprint", entry.fingerprint);
}

} // namespace

json::Value baselineOf(const Report &report) {
  std::set<std::tuple<std::string, std::string, std::string>> sorted;
  for (const ReportedFinding &finding : report.findings) {
    sorted.emplace(finding.place.path, finding.check, finding.fingerprint);
    for (const std::string &member : finding.members)
      sorted.emplace(finding.place.path, finding.check, member);
  }
  json::Array entries;
  for (const auto &[path, check, fingerprint] : sorted)
    entries.push_back(
        json::Object{{"path", jsonText(path)}, {"check", check}, {"fingerprint", fingerprint}});
  return json::Object{{"version", baselineVersion}, {"findings", std::move(entries)}};
}

bool fromJSON(const json::Value &value, Baseline &baseline, json::Path path) {
  json::ObjectMapper mapper(value, path);
  int version = 0;
  if (!mapper || !mapper.map("version", version)) return false;
  if (version != baselineVersion) {
    path.field("version").report("unknown version");
    return false;
  }
  std::vector<Entry> entries;
  if (!mapper.map("findings", entries)) return false;
  for (Entry &entry : entries) baseline.fingerprints.insert(std::move(entry.fingerprint));
  return true;
}

} // namespace hetcheck
