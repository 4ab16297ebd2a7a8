#include "IncludeGraph.h"

#include "hetcheck/Frontend/Literals.h"
#include "hetcheck/Frontend/Paths.h"
#include "hetcheck/Frontend/SourceText.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace hetcheck {
namespace {

using Kind = IncludeFolder::Kind;

/// Clang's own limit.
constexpr unsigned includeDepthLimit = 200;

std::string withoutDots(const std::string &path) {
  llvm::SmallString<256> plain(path);
  llvm::sys::path::remove_dots(plain, /*remove_dot_dot=*/true);
  return std::string(plain);
}

} // namespace

class IncludeGraph::Walk {
public:
  Walk(IncludeGraph &graph, const std::string &file, const Flags &flags, const std::string &root,
       const Facts &facts)
      : graph_(graph), file_(file), flags_(flags), root_(root), facts_(facts),
        home_(parentPath(file)), sdkFolders_(libraryFoldersIn(flags)) {}

  Closure run() {
    if (isTemplate(file_, facts_))
      if (auto header = makeHeader(file_, facts_)) addMade(file_, std::move(*header));
    for (const std::string &header : flags_.forcedIncludes)
      follow({Directive::Kind::QuotedInclude, header}, file_, 0);
    visit(file_, false, 0);
    closure_.headers.erase(file_);
    for (auto &[macro, headers] : closure_.switched) {
      closure_.needMissing.erase(macro);
      std::erase_if(headers, [&](const std::string &path) { return certain_.contains(path); });
    }
    // Nothing shows which folders such an include needs.
    if (closure_.features.has(Feature::ComputedInclude))
      for (const Fact &folder : facts_.folders)
        if (folder.isSure) addFolder({Kind::Guessed, folder.text});
    std::ranges::sort(closure_.folders, {}, [&](const IncludeFolder &folder) {
      const auto named = std::ranges::find(facts_.folders, folder.path, &Fact::text);
      const bool isSure = named != facts_.folders.end() && named->isSure;
      return std::tuple(folder.path != madeFolder, !isSure, named - facts_.folders.begin(),
                        HeaderIndex::distance(home_, folder.path), folder.path, folder.kind);
    });
    return std::move(closure_);
  }

private:
  void visit(const std::string &path, bool isConditional, unsigned depth) {
    // A header first met under an #if counts again when it is met for certain.
    const bool isNew = closure_.headers.insert(path).second;
    if (!(isConditional ? isNew : certain_.insert(path).second) || depth > includeDepthLimit)
      return;
    const ScannedFile &scanned = graph_.scan(path);
    // To its host, a wrapped file is a string.
    if (scanned.isWrapped && !isOpenClFile(file_) && !graph_.scan(file_).isWrapped) return;
    const SourceScan &scan = scanned.scan;
    closure_.features.add(scan.features);
    if (!isConditional) closure_.definite.add(scan.definite);
    for (Directive directive : scan.directives) {
      directive.isConditional |= isConditional;
      if (directive.isInclude())
        follow(std::move(directive), path, depth);
      else
        closure_.directives.push_back(std::move(directive));
    }
  }

  void follow(Directive include, const std::string &includer, unsigned depth) {
    const std::optional<std::string> path = resolve(include, includer);
    closure_.names.emplace(llvm::sys::path::filename(include.name));
    const auto holdsPath = [&](const std::string &sdk) {
      return isWithin(*path, sdk) && !isWithin(file_, sdk);
    };
    if (!path) {
      closure_.missing.insert(include.name);
      closure_.needMissing.insert(include.guards.begin(), include.guards.end());
    } else if (path->empty() || llvm::any_of(sdkFolders_, holdsPath)) {
      closure_.directives.push_back(std::move(include));
    } else if (isTestFramework(*path)) {
      addOnce(closure_.vendored, *path);
    } else {
      for (const std::string &macro : include.guards) closure_.switched[macro].insert(*path);
      visit(*path, include.isConditional, depth + 1);
    }
  }

  /// Empty for a header of a library or of the build tool, and nothing for a missing one.
  std::optional<std::string> resolve(const Directive &include, const std::string &includer) {
    const std::string &name = include.name;
    const bool isQuoted = include.kind == Directive::Kind::QuotedInclude;
    const std::string beside = parentPath(includer);
    if (isQuoted && !graph_.find(beside, name).empty()) {
      // Clang may take a made header to lie elsewhere than its template.
      if (includer != file_ && isMade(includer)) addFolder({Kind::Guessed, beside});
      return graph_.find(beside, name);
    }
    for (const IncludeFolder &folder : flags_.folders)
      if ((isQuoted || folder.kind != Kind::Quoted) && !graph_.find(folder.path, name).empty())
        return graph_.find(folder.path, name);

    if (graph_.builtins_.contains(name)) return resolveBuiltin(name, isQuoted, includer);
    // "error.h" means the project's own, though the C library has one too. So does <error.h>, in a
    // folder that the build names.
    const bool isInstalled = graph_.isInstalled(name);
    if (isInstalled && isPlatformHeader(name)) return "";
    if (isInstalled && !isQuoted) {
      const std::optional<std::string> named = namedFolderFor(name);
      if (!named) return "";
      addFolder({Kind::Angled, *named});
      return graph_.find(*named, name);
    }
    const std::optional<std::string> folder = folderFor(name, beside);
    if (!folder || (!isNamed(*folder) && !isInBuildTree(*folder, root_)))
      if (auto source = make(name, isQuoted && !isMade(includer) ? beside : "", folder))
        return source;
    if (!folder) return isInstalled ? std::optional("") : std::nullopt;
    addFolder({isInstalled ? Kind::Quoted : Kind::Guessed, *folder});
    return graph_.find(*folder, name);
  }

  std::string resolveBuiltin(const std::string &name, bool isQuoted, const std::string &includer) {
    using Winner = BuiltinHeaders::Winner;
    const std::optional<std::string> folder = folderFor(name, parentPath(includer));
    if (!folder) return {};
    const std::string &path = graph_.find(*folder, name);
    const Winner winner = graph_.builtins_.choose(
        {name, *folder, includer, isQuoted || isNamed(*folder), isThirdParty(*folder),
         graph_.scan(path).stamp, isProductOf(facts_, name)});
    const bool comesLast = graph_.builtins_.comesLast(name) && !graph_.isInstalled(name);
    if (winner == Winner::Builtin) {
      if (comesLast) addOnce(closure_.replaced, joinPath(*folder, name));
      return {};
    }
    addFolder({winner == Winner::Own && comesLast  ? Kind::Guessed
               : winner == Winner::Own && isQuoted ? Kind::Quoted
                                                   : Kind::Angled,
               *folder});
    return path;
  }

  /// The first that has the header, of those that the build is sure to search.
  std::optional<std::string> namedFolderFor(const std::string &name) {
    for (const Fact &folder : facts_.folders)
      if (folder.isSure && !graph_.find(folder.text, name).empty()) return folder.text;
    return std::nullopt;
  }

  /// A folder that the repository names, or else the nearest that has the header.
  std::optional<std::string> folderFor(const std::string &name, const std::string &beside) {
    if (auto named = namedFolderFor(name)) return named;
    std::optional<std::string> best;
    for (const Fact &folder : facts_.folders)
      if (!graph_.find(folder.text, name).empty() &&
          (!best || (facts_.hosts.empty() && isNearer(folder.text, *best))))
        best = folder.text;
    const std::string plain = withoutDots(name);
    if (plain.starts_with("../"))
      for (std::string above = beside; !best && isWithin(above, root_); above = parentPath(above))
        if (isWithin(graph_.find(above, name), root_)) best = above;
    if (best && !facts_.hosts.empty()) return best;
    const auto nearest = graph_.index_.folderFor(plain, home_, root_);
    return !best || (nearest && isNearer(*nearest, *best)) ? nearest : best;
  }

  /// The template of a header that the build makes, unless the header in `rival` is nearer.
  std::optional<std::string> make(const std::string &name, const std::string &beside,
                                  const std::optional<std::string> &rival) {
    for (const std::string_view suffix : templateSuffixes) {
      const std::string source =
          beside.empty() ? "" : graph_.find(beside, name + std::string(suffix));
      if (auto header = isWithin(source, root_) ? makeHeader(source, facts_) : std::nullopt)
        return addMade(withoutDots(joinPath(beside, name)), std::move(*header));
    }
    const std::string plain = withoutDots(name);
    if (plain.starts_with("../") || plain.starts_with('/')) return std::nullopt;
    auto recipe = findRecipe(plain, home_, root_, facts_, graph_.index_);
    // A template may have the very name of its header.
    if (!recipe || (rival && !isNearer(recipe->folder, *rival) &&
                    graph_.find(*rival, name) != recipe->header.source))
      return std::nullopt;
    addFolder({Kind::Guessed, std::string(madeFolder)});
    return addMade(joinPath(madeFolder, plain), std::move(recipe->header));
  }

  std::string addMade(std::string path, MadeHeader header) {
    const std::string source = header.source;
    if (llvm::any_of(closure_.made, [&](const MadeHeader &made) { return made.path == path; }))
      return source;
    // Clang knows one text by one name.
    if (llvm::any_of(closure_.made, [&](const MadeHeader &made) {
          return made.source == source && made.text != header.text;
        }))
      header.source.clear();
    header.path = std::move(path);
    closure_.made.push_back(std::move(header));
    return source;
  }

  bool isMade(const std::string &path) const {
    return llvm::any_of(closure_.made, [&](const MadeHeader &made) { return made.source == path; });
  }

  bool isNamed(const std::string &folder) const {
    return llvm::any_of(facts_.folders,
                        [&](const Fact &fact) { return fact.isSure && fact.text == folder; });
  }

  bool isNearer(const std::string &one, const std::string &other) const {
    return HeaderIndex::distance(home_, one) < HeaderIndex::distance(home_, other);
  }

  bool isThirdParty(std::string folder) const {
    for (; !folder.empty() && !isWithin(file_, folder); folder = parentPath(folder))
      if (isThirdPartyFolder(folder)) return true;
    return false;
  }

  template <class Item> static void addOnce(std::vector<Item> &items, const Item &item) {
    if (!llvm::is_contained(items, item)) items.push_back(item);
  }
  void addFolder(const IncludeFolder &folder) { addOnce(closure_.folders, folder); }

  IncludeGraph &graph_;
  const std::string &file_;
  const Flags &flags_;
  const std::string &root_;
  const Facts &facts_;
  std::string home_;
  std::vector<std::string> sdkFolders_;
  std::set<std::string> certain_;
  Closure closure_;
};

IncludeGraph::IncludeGraph(const Toolchain &toolchain)
    : libraryFolders_(toolchain.standardFolders) {
  for (const std::string &sdk : {toolchain.cuda, toolchain.hip, toolchain.sycl, toolchain.openCl})
    for (const char *below : {"include", "include/cccl"})
      if (!sdk.empty()) libraryFolders_.push_back(joinPath(sdk, below));
}

const ScannedFile &IncludeGraph::scan(const std::string &path) {
  const auto [entry, isNew] = scans_.try_emplace(path);
  ScannedFile &file = entry->second;
  if (!isNew) return file;
  auto text = readText(path);
  if (!text) {
    file.failure = llvm::toString(text.takeError());
    return file;
  }
  file.stamp = stampOfText(*text);
  if (kindOfFile(path) == FileKind::Fortran) {
    const std::string extension = llvm::sys::path::extension(path).lower();
    file.unread =
        findFortranKernels(*text, extension == ".f" || extension == ".for" || extension == ".f77");
    return file;
  }
  file.scan = scanSource(*text);
  file.unread = findUnreadKernels(*text);
  if (!isOpenClFile(path) && (!isFragment(path) || file.scan.features.isHeterogeneous()))
    return file;
  if (const auto unwrapped = unwrapRawStrings(*text)) {
    SourceScan inner = scanSource(*unwrapped);
    file.isWrapped = chooseLanguage(path, inner.features, inner.definite) == Language::OpenCl;
    if (file.isWrapped) file.scan = std::move(inner);
  }
  return file;
}

const llvm::StringSet<> &IncludeGraph::wordsOf(const std::string &path) {
  const auto [entry, isNew] = words_.try_emplace(path);
  if (!isNew) return entry->second;
  const auto isWordByte = [](char byte) { return llvm::isAlnum(byte) || byte == '_'; };
  const std::string text = textOrNothing(path);
  for (llvm::StringRef rest = text; !(rest = rest.drop_until(isWordByte)).empty();
       rest = rest.drop_while(isWordByte))
    entry->second.insert(rest.take_while(isWordByte));
  return entry->second;
}

Closure IncludeGraph::closureOf(const std::string &file, const Flags &flags,
                                const std::string &root, const Facts &facts) {
  Closure closure = Walk(*this, file, flags, root, facts).run();
  // Such a folder comes before the built-in headers, for the includes that were met earlier too.
  Flags wider = flags;
  llvm::copy_if(closure.folders, std::back_inserter(wider.folders),
                [](const IncludeFolder &folder) { return folder.kind == Kind::Angled; });
  if (wider.folders.size() == flags.folders.size()) return closure;
  closure = Walk(*this, file, wider, root, facts).run();
  closure.folders.insert(closure.folders.begin(), wider.folders.begin() + flags.folders.size(),
                         wider.folders.end());
  return closure;
}

const std::string &IncludeGraph::find(const std::string &folder, const std::string &name) {
  const std::string path = joinPath(folder, name);
  const auto [entry, isNew] = found_.try_emplace(path);
  if (isNew && llvm::sys::fs::is_regular_file(path)) entry->second = canonicalPath(path);
  return entry->second;
}

bool IncludeGraph::isInstalled(const std::string &name) {
  return llvm::any_of(libraryFolders_, [&](auto &folder) { return !find(folder, name).empty(); });
}

} // namespace hetcheck
