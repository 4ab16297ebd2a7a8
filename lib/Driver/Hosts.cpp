#include "Hosts.h"

#include "hetcheck/Frontend/Paths.h"
#include "hetcheck/Frontend/SourceText.h"

#include <llvm/Support/Path.h>

namespace hetcheck {
namespace {

using llvm::StringRef;

/// How many folders above a kernel file its host is looked for.
constexpr unsigned searchHeight = 3;

bool mayNameKernel(StringRef text) {
  return llvm::any_of(
      std::array{".cl\"", ".cl.", ".ocl\"", ".opencl\"", ".inc\"", "_cl", "_oclsrc"},
      [&](StringRef part) { return text.contains(part); });
}

/// The folder from which `written` leads to `kernel`, which is where the host runs. It is the
/// kernel's own folder if the host fills in a part of the path.
std::optional<std::string> startOf(StringRef written, const std::string &kernel) {
  if (llvm::sys::path::filename(written) != llvm::sys::path::filename(kernel)) return std::nullopt;
  while (written.consume_front("./") || written.consume_front("../") ||
         written.consume_front("/")) {
  }
  StringRef start = kernel;
  if (start.consume_back("/" + written.str())) return start.str();
  return written.contains('%') || written.contains('{') ? std::optional(parentPath(kernel))
                                                        : std::nullopt;
}

void addOptions(const std::string &path, const HostText &host, const std::string &start,
                Facts &facts) {
  for (const auto &[name, value] : host.macros) facts.offer(name, value, path);
  for (const std::string &folder : host.folders)
    facts.folders.push_back({canonicalPath(joinPath(start, folder)), path});
  facts.folders.push_back({start, path});
  facts.folders.push_back({parentPath(path), path});
}

} // namespace

const std::vector<const Hosts::Host *> &Hosts::hostsBelow(const std::string &folder,
                                                          const std::string &root) {
  const auto [hosts, isNew] = hostsByFolder_.try_emplace(folder);
  if (!isNew) return hosts->second;
  for (const std::string &path : graph_.index().filesBelow(folder, root)) {
    const FileKind kind = kindOfFile(path);
    if ((kind != FileKind::Source && kind != FileKind::Header) || isOpenClFile(path)) continue;
    const auto [host, isUnread] = texts_.try_emplace(path);
    if (isUnread)
      if (const auto text = llvm::expectedToOptional(readText(path)); text && mayNameKernel(*text))
        host->second = readHost(*text);
    if (!host->second.kernelFiles.empty()) hosts->second.push_back(&*host);
  }
  return hosts->second;
}

Facts Hosts::factsOf(const std::string &kernel, const std::string &root) {
  Facts facts;
  std::set<std::string> standards;
  std::string folder = parentPath(kernel);
  for (unsigned height = 0; height <= searchHeight && facts.hosts.empty() && isWithin(folder, root);
       ++height, folder = parentPath(folder)) {
    for (const auto &[path, host] : llvm::make_pointee_range(hostsBelow(folder, root))) {
      std::optional<std::string> start;
      for (const std::string &written : host.kernelFiles)
        if (!start) start = startOf(written, kernel);
      if (!start) continue;
      facts.hosts.push_back(path);
      addOptions(path, host, *start, facts);
      standards.insert(host.standards.begin(), host.standards.end());
      // A host that builds several programs may ask for the version for another one.
      if (host.standards.empty() || (host.kernelFiles.size() > 1 && host.builds > 1))
        standards.emplace();
    }
  }
  if (standards.size() == 1 && !standards.begin()->empty())
    facts.standard = {*standards.begin(), facts.hosts.front(), true};
  std::erase_if(facts.folders, [&](const Fact &fact) { return !isWithin(fact.text, root); });
  if (graph_.scan(kernel).isWrapped) addPrefixes(kernel, root, facts);
  return facts;
}

// A host makes one program of several wrapped files. Those that it includes just before this one
// come first, and before them any that has no kernel and defines a macro which this one uses.
//   const char *source = {
//   #include "types.opencl"
//   #include "fill.opencl"
//   };
void Hosts::addPrefixes(const std::string &kernel, const std::string &root, Facts &facts) {
  std::vector<Fact> joined;
  for (const std::string &path : facts.hosts)
    for (const std::vector<std::string> &run : texts_.at(path).joinedIncludes) {
      std::vector<Fact> before;
      for (const std::string &name : run) {
        const std::string part = canonicalPath(joinPath(parentPath(path), name));
        if (part == kernel && joined.empty()) joined = before;
        if (isWithin(part, root) && graph_.scan(part).isWrapped) before.push_back({part, path});
      }
    }

  const auto definesWhatIsUsed = [&](const ScannedFile &part) {
    return llvm::any_of(part.scan.directives, [&](const Directive &macro) {
      const auto isSame = [&](const Directive &other) { return other.name == macro.name; };
      return !macro.isInclude() && graph_.wordsOf(kernel).contains(macro.name) &&
             llvm::none_of(graph_.scan(kernel).scan.directives, isSame);
    });
  };
  std::string top = parentPath(kernel);
  for (const std::string &path : facts.hosts)
    while (!isWithin(path, top)) top = parentPath(top);
  std::set<std::string> seen{kernel};
  for (const Fact &part : joined) seen.insert(part.text);
  for (const auto &[path, host] : llvm::make_pointee_range(hostsBelow(top, root)))
    for (const std::string &name : host.kernelFiles) {
      const std::string part = canonicalPath(joinPath(parentPath(path), name));
      const bool isAlone = llvm::none_of(host.joinedIncludes, [&](const auto &run) {
        return llvm::is_contained(llvm::drop_begin(run), name);
      });
      if (!isAlone || !isWithin(part, root) || !isWithin(kernel, parentPath(part)) ||
          !seen.insert(part).second)
        continue;
      const ScannedFile &scanned = graph_.scan(part);
      if (scanned.isWrapped && !scanned.scan.features.has(Feature::OpenClKernel) &&
          definesWhatIsUsed(scanned))
        facts.prefixes.push_back({part, path});
    }
  llvm::append_range(facts.prefixes, joined);
}

} // namespace hetcheck
