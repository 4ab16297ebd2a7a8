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

struct KernelEntry {
  std::string path, name;
  KernelStatus status{};
};

bool fromJSON(const json::Value &value, KernelEntry &entry, json::Path path) {
  json::ObjectMapper mapper(value, path);
  std::string status;
  if (!mapper || !mapper.map("path", entry.path) || !mapper.map("name", entry.name) ||
      !mapper.map("status", status))
    return false;
  const auto known = std::ranges::find(kernelStatusNames, status);
  entry.status = static_cast<KernelStatus>(known - kernelStatusNames.begin());
  if (known == kernelStatusNames.end()) path.field("status").report("unknown value");
  return known != kernelStatusNames.end();
}

/// As the file has it.
std::string stored(const std::string &text) {
  return json::isUTF8(text) ? text : json::fixUTF8(text);
}

} // namespace

void Baseline::applyTo(Report &report, const PathSpeller &spell) const {
  report.baselined += std::erase_if(report.findings, [&](const ReportedFinding &finding) {
    const auto isKnown = [&](const std::string &each) { return fingerprints.contains(each); };
    return isKnown(finding.fingerprint) && llvm::all_of(finding.members, isKnown);
  });
  if (partialFiles.empty() && kernels.empty()) return;
  for (const auto &[index, file] : llvm::enumerate(report.files))
    if (file.status == FileStatus::Partial && partialFiles.contains(stored(spell(file.path))))
      report.acceptedFiles.insert(index);

  std::map<std::pair<std::string, std::string>, std::vector<std::size_t>> namesakes;
  for (const auto &[index, kernel] : llvm::enumerate(report.kernels))
    namesakes[{stored(spell(kernel.place.path)), stored(kernel.name)}].push_back(index);
  for (const auto &[name, indices] : namesakes) {
    const auto known = kernels.find(name);
    if (known == kernels.end()) continue;
    const std::multiset<KernelStatus> &before = known->second;
    const auto countOf = [&](KernelStatus status) {
      return static_cast<std::size_t>(llvm::count_if(
          indices, [&](std::size_t index) { return report.kernels[index].status == status; }));
    };
    // A proved kernel that was deleted has not lost its proof.
    const std::size_t proved = countOf(KernelStatus::Proved);
    const bool hasLostProof =
        proved < before.count(KernelStatus::Proved) &&
        indices.size() - proved > before.size() - before.count(KernelStatus::Proved);
    for (const std::size_t index : indices) {
      if (hasLostProof && report.kernels[index].status != KernelStatus::Proved)
        report.lostProofs.insert(index);
      if (countOf(KernelStatus::NotAnalysed) <= before.count(KernelStatus::NotAnalysed))
        report.acceptedKernels.insert(index);
    }
  }
}

json::Value baselineOf(const Report &report, const Baseline::PathSpeller &spell) {
  std::set<std::tuple<std::string, std::string, std::string>> sorted;
  for (const ReportedFinding &finding : report.findings) {
    sorted.emplace(spell(finding.place.path), finding.check, finding.fingerprint);
    for (const std::string &member : finding.members)
      sorted.emplace(spell(finding.place.path), finding.check, member);
  }
  json::Array entries;
  for (const auto &[path, check, fingerprint] : sorted)
    entries.push_back(
        json::Object{{"path", jsonText(path)}, {"check", check}, {"fingerprint", fingerprint}});
  json::Array partial;
  for (const FileVerdict &file : report.files)
    if (file.status == FileStatus::Partial) partial.push_back(jsonText(spell(file.path)));
  std::multiset<std::tuple<std::string, std::string, KernelStatus>> verdicts;
  for (const KernelVerdict &kernel : report.kernels)
    verdicts.emplace(spell(kernel.place.path), kernel.name, kernel.status);
  json::Array kernels;
  for (const auto &[path, name, status] : verdicts)
    kernels.push_back(json::Object{
        {"path", jsonText(path)}, {"name", jsonText(name)}, {"status", jsonText(nameOf(status))}});
  return json::Object{{"version", baselineVersion},
                      {"findings", std::move(entries)},
                      {"partial", std::move(partial)},
                      {"kernels", std::move(kernels)}};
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
  std::vector<std::string> partial;
  std::vector<KernelEntry> kernels;
  if (!mapper.map("findings", entries) || !mapper.mapOptional("partial", partial) ||
      !mapper.mapOptional("kernels", kernels))
    return false;
  baseline.partialFiles.insert(partial.begin(), partial.end());
  for (const auto &[file, name, status] : kernels) baseline.kernels[{file, name}].insert(status);
  for (Entry &entry : entries) baseline.fingerprints.insert(std::move(entry.fingerprint));
  return true;
}

} // namespace hetcheck
