#include "LinkGraph.h"

#include "hetcheck/Frontend/Paths.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Support/Path.h>

namespace hetcheck {
namespace {

using Entry = NameIndex::Entry;

/// Overloads may be spread over this many sources of one folder.
constexpr std::size_t MaxRivals = 4;
/// Ends the search for the callers of a file that much of a large project uses.
constexpr std::size_t MaxCallers = 256;

/// How long a path the two have in common.
std::size_t closeness(const std::string &one, const std::string &other) {
  std::string folder = parentPath(one);
  while (!folder.empty() && !isWithin(other, folder)) folder = parentPath(folder);
  return 2 * folder.size() + (folder == parentPath(other));
}

LinkGraph::Paths filesOf(std::span<const Entry> entries) {
  std::set<std::string> paths;
  for (const Entry &entry : entries) paths.insert(entry.file->path);
  return {paths.begin(), paths.end()};
}

std::set<std::string> foldersOf(std::span<const Entry> entries) {
  std::set<std::string> folders;
  for (const Entry &entry : entries) folders.insert(parentPath(entry.file->path));
  return folders;
}

/// Visits `pending` and all that `next` gives from there, until `isGoal`. Returns what it met, the
/// nearest first.
std::vector<Entry> search(std::vector<Entry> pending,
                          llvm::function_ref<std::vector<Entry>(const Entry &)> next,
                          llvm::function_ref<bool(const Entry &)> isGoal = nullptr) {
  std::set<Entry> met(pending.begin(), pending.end());
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows
  for (std::size_t at = 0; at < pending.size() && !(isGoal && isGoal(pending[at])); ++at)
    for (const Entry &entry : next(pending[at]))
      if (met.insert(entry).second) pending.push_back(entry);
  return pending;
}

/// The kernel files of which `host` names the most functions, and of those the ones with no others.
///   clCreateKernel(program, "mark", NULL);   clCreateKernel(program, "markBoth", NULL);
///   // simple.cl has `mark`, and paired.cl has both
LinkGraph::Paths bestNamedBy(const NameIndex &index, const std::string &host,
                             const LinkGraph::Paths &files) {
  std::map<std::pair<std::size_t, bool>, LinkGraph::Paths> ranks;
  for (const std::string &path : files) {
    std::pair<std::size_t, bool> rank{0, true};
    for (const Definition &definition : index.fileAt(path)->outline.definitions) {
      if (!definition.isExternal) continue;
      const bool isNamed = llvm::any_of(index.users(wordOf(definition.name.name)),
                                        [&](const Entry &user) { return user.file->path == host; });
      rank = {rank.first + isNamed, rank.second && isNamed};
    }
    ranks[rank].push_back(path);
  }
  return ranks.rbegin()->second;
}

} // namespace

const NameIndex &LinkGraph::indexFor(const std::string &file) {
  const std::string &root = planner_.rootOf(parentPath(file));
  const auto isWanted = [&](const std::string &path) {
    return llvm::expectedToOptional(planner_.reasonToIgnore(path)).value_or("").empty();
  };
  return indexes_.try_emplace(root, root, cacheFolder_, isWanted).first->second;
}

const std::vector<const NameIndex::File *> &LinkGraph::declaring(const std::string &path,
                                                                 Word word) {
  const auto [entry, isNew] = declaring_[path].try_emplace(word);
  if (!isNew) return entry->second;
  const NameIndex &index = indexFor(path);
  const auto add = [&](const std::string &each) {
    if (const File *file = index.fileAt(each); file && file->outline.declares(word))
      entry->second.push_back(file);
  };
  add(path);
  llvm::for_each(planner_.headersOf(path), add);
  return entry->second;
}

bool LinkGraph::isDeclared(const std::string &file, const Entry &entry) {
  const std::vector<Word> words = NameIndex::wordsFor(entry);
  const std::vector<const File *> &found = declaring(file, words.front());
  if (found.empty() || words.size() == 1) return !found.empty();
  const auto hasScope = [&](const File *each) { return each->outline.declares(words.back()); };
  // A scope that the definition's own headers do not know as a class is a namespace.
  return llvm::any_of(found, hasScope) ||
         llvm::none_of(declaring(entry.file->path, words.front()),
                       [&](const File *each) { return each != entry.file && hasScope(each); });
}

bool LinkGraph::sharesDeclaration(const std::string &user, const Entry &entry) {
  return llvm::any_of(declaring(user, wordOf(entry.definition->name.name)), [&](const File *each) {
    return planner_.headersOf(entry.file->path).contains(each->path);
  });
}

std::vector<Entry> LinkGraph::choose(const Asker &asker, const std::vector<Entry> &rivals) {
  const NameIndex &index = indexFor(asker.root);
  using Rank = std::tuple<bool, bool, bool, bool, std::size_t, std::size_t>;
  std::map<Rank, std::vector<Entry>> ranks;
  for (const Entry &entry : rivals) {
    const std::string &path = entry.file->path;
    if (entry.file->outline.hasMain || path == asker.user) continue;
    const bool isBuiltWith = planner_.isBuiltWith(asker.root, path);
    const bool isShared = !entry.file->isOpenCl && sharesDeclaration(asker.user, entry);
    // What lies with another program's `main` is that program's, unless a header says otherwise.
    const std::string home = index.programFolderOf(*entry.file);
    const bool isAtHome = home.empty() || isWithin(asker.root, home) || isWithin(asker.user, home);
    if (isBuiltWith || isAtHome || isShared)
      ranks[{!asker.variant.empty() && isWithin(path, asker.variant), isBuiltWith, isAtHome,
             isShared, closeness(asker.root, path), closeness(asker.user, path)}]
          .push_back(entry);
  }
  return ranks.empty() ? std::vector<Entry>() : std::move(ranks.rbegin()->second);
}

std::vector<Entry> LinkGraph::definitionsOf(const Asker &asker, const LinkName &name) {
  const auto named = [&](const std::string &last) {
    std::vector<Entry> rivals;
    for (const Entry &entry : indexFor(asker.root).defining(wordOf(last))) {
      const LinkName &own = entry.definition->name;
      // A `using` directive or a macro may supply the outer scopes.
      if (entry.file->isSource && entry.definition->isExternal && own.name == last &&
          llvm::all_of(own.scopes,
                       [&](auto &scope) { return llvm::is_contained(name.scopes, scope); }))
        rivals.push_back(entry);
    }
    const auto isExact = [&](const Entry &entry) {
      const std::vector<std::string> &own = entry.definition->name.scopes;
      return own.empty() == name.scopes.empty() &&
             (own.empty() || own.back() == name.scopes.back());
    };
    if (llvm::any_of(rivals, isExact)) std::erase_if(rivals, std::not_fn(isExact));
    return choose(asker, rivals);
  };
  std::vector<Entry> found = named(name.name);
  //   template class Plane<float>;
  if (found.empty() && !name.scopes.empty()) found = named(name.scopes.back());
  if (foldersOf(found).size() > 1 || filesOf(found).size() > MaxRivals) found.clear();
  return found;
}

LinkGraph::Paths LinkGraph::answer(const Plan &root, const Question &question) {
  const Asker asker{root.command.file, root.variant.folder, question.user};
  const NameIndex &index = indexFor(asker.root);
  const std::string &name = question.name.name;
  std::vector<Entry> found;
  switch (question.kind) {
  case Question::Kind::Defining: return filesOf(definitionsOf(asker, question.name));
  case Question::Kind::Defines: return index.defining(wordOf(name)).empty() ? Paths() : Paths{name};
  case Question::Kind::LeadsToDevice:
    if (const File *own = name == "main" ? index.fileAt(asker.root) : nullptr)
      for (const Entry &entry : NameIndex::entriesOf(*own))
        llvm::copy_if(calleesOf(entry), std::back_inserter(found), [&](const Entry &callee) {
          return callee.file->isSource && callee.file != own;
        });
    else
      found = definitionsOf(asker, question.name);
    return leadsToDevice(found) ? Paths{name} : Paths();
  case Question::Kind::LeadsToOpenCl:
    return leadsToOpenCl(asker.root) ? Paths{asker.root} : Paths();
  case Question::Kind::Naming:
    for (const Entry &entry : index.users(wordOf(name)))
      if (entry.file->isSource && entry.file->path != asker.user &&
          llvm::any_of(targetsOf(*entry.file, wordOf(name)),
                       [&](const Entry &target) { return target.file->path == asker.user; }))
        found.push_back(entry);
    return filesOf(found);
  case Question::Kind::KernelFileAt:
  case Question::Kind::KernelFileWith: break;
  }
  llvm::copy_if(index.defining(wordOf(llvm::sys::path::filename(name))), std::back_inserter(found),
                [](const Entry &entry) { return entry.file->isOpenCl; });
  const std::string tail = "/" + llvm::StringRef(name).ltrim("./").str();
  const auto fits = [&](const Entry &entry) { return entry.file->path.ends_with(tail); };
  if (llvm::any_of(found, fits)) std::erase_if(found, std::not_fn(fits));
  Paths paths = filesOf(choose(asker, found));
  if (paths.size() > 1) paths = bestNamedBy(index, asker.user, paths);
  return paths.size() == 1 ? paths : Paths();
}

const std::vector<Entry> &LinkGraph::targetsOf(const File &user, Word word) {
  if (const auto known = targets_.find({&user, word}); known != targets_.end())
    return known->second;
  std::vector<Entry> targets;
  std::map<LinkName, std::vector<Entry>> rivals;
  const std::set<std::string> &headers = planner_.headersOf(user.path);
  const bool isKnown = !declaring(user.path, word).empty();
  for (const Entry &entry : indexFor(user.path).defining(word)) {
    const LinkName &name = entry.definition->name;
    const bool isByScope = !entry.file->isOpenCl && wordOf(name.name) != word;
    if (isByScope && !isKnown) continue;
    if (entry.file == &user || headers.contains(entry.file->path))
      targets.push_back(entry);
    else if (entry.file->isOpenCl
                 ? user.outline.isOpenClHost
                 : entry.file->isSource && entry.definition->isExternal &&
                       (isByScope || (isKnown && isDeclared(user.path, entry)) ||
                        (user.outline.loadsKernels && isDeviceFile(entry.file->path))))
      rivals[name].push_back(entry);
  }
  for (auto &[name, entries] : rivals)
    llvm::append_range(targets, choose({user.path, "", user.path}, entries));
  return targets_[{&user, word}] = std::move(targets);
}

std::vector<Entry> LinkGraph::calleesOf(const Entry &entry) {
  std::vector<Entry> callees;
  for (const Word word : entry.file->isOpenCl ? std::vector<Word>() : entry.definition->uses)
    if (word != wordOf(entry.definition->name.name) || !entry.definition->name.scopes.empty())
      if (!indexFor(entry.file->path).defining(word).empty())
        llvm::append_range(callees, targetsOf(*entry.file, word));
  return callees;
}

bool LinkGraph::isClosed(const File &file) {
  return file.outline.hasMain && !indexFor(file.path).mayBeIncluded(file);
}

LinkGraph::Users &LinkGraph::usersByTarget(const NameIndex &index, Word word) {
  const auto [known, isNew] = users_.try_emplace({&index, word});
  for (const Entry &user : isNew ? index.users(word) : std::span<const Entry>())
    for (const Entry &target : targetsOf(*user.file, word)) known->second[target].push_back(user);
  return known->second;
}

std::vector<Entry> LinkGraph::callersOf(const Entry &entry) {
  std::vector<Entry> callers;
  const bool isOpen =
      !isClosed(*entry.file) && (entry.definition->isExternal || !entry.file->isSource);
  const NameIndex &index = indexFor(entry.file->path);
  for (const Word word : NameIndex::wordsFor(entry)) {
    if (isOpen) {
      llvm::append_range(callers, usersByTarget(index, word)[entry]);
      continue;
    }
    for (const Entry &user : NameIndex::entriesOf(*entry.file))
      if (llvm::binary_search(user.definition->uses, word) &&
          llvm::is_contained(targetsOf(*user.file, word), entry))
        callers.push_back(user);
  }
  return callers;
}

bool LinkGraph::leadsToDevice(std::vector<Entry> entries, bool isDirect) {
  const File *start = entries.empty() ? nullptr : entries.front().file;
  bool isFound = false;
  const std::vector<Entry> met = search(
      std::move(entries),
      [&](const Entry &entry) {
        const bool isEnd =
            plain_.contains(entry) || (isDirect && entry.file->isSource && entry.file != start);
        return isEnd ? std::vector<Entry>() : calleesOf(entry);
      },
      [&](const Entry &entry) { return isFound = entry.file->outline.isHeterogeneous; });
  if (!isFound && !isDirect) plain_.insert(met.begin(), met.end());
  return isFound;
}

bool LinkGraph::leadsToOpenCl(const std::string &path) {
  const NameIndex &index = indexFor(path);
  const File *file = index.fileAt(path);
  bool isFound = false;
  if (file && index.hasOpenClHost())
    search(
        NameIndex::entriesOf(*file), [&](const Entry &entry) { return calleesOf(entry); },
        [&](const Entry &entry) { return isFound = entry.file->outline.isOpenClHost; });
  return isFound;
}

bool LinkGraph::startsProgram(const std::string &path) {
  const NameIndex &index = indexFor(path);
  const File *file = index.fileAt(path);
  if (!file || !file->isSource ||
      !leadsToDevice(NameIndex::entriesOf(*file), !file->outline.hasMain))
    return false;
  return file->outline.hasMain ||
         llvm::none_of(callersOf(path), [&](auto &caller) { return hasMain(caller); });
}

bool LinkGraph::hasMain(const std::string &path) {
  const File *file = indexFor(path).fileAt(path);
  return file && file->outline.hasMain;
}

bool LinkGraph::mayBeIncluded(const std::string &path) {
  const File *file = indexFor(path).fileAt(path);
  return file && file->isSource && indexFor(path).mayBeIncluded(*file);
}

bool LinkGraph::callsOtherFiles(const std::string &path) {
  const File *file = indexFor(path).fileAt(path);
  return file && llvm::any_of(NameIndex::entriesOf(*file), [&](const Entry &entry) {
           return llvm::any_of(calleesOf(entry), [&](const Entry &callee) {
             return callee.file != file && (callee.file->isSource || callee.file->isOpenCl);
           });
         });
}

LinkGraph::Paths LinkGraph::callersOf(const std::string &path) {
  const File *file = indexFor(path).fileAt(path);
  if (!file || isClosed(*file)) return {};
  llvm::SetVector<const File *> callers;
  search(
      NameIndex::entriesOf(*file), [&](const Entry &entry) { return callersOf(entry); },
      [&](const Entry &entry) {
        if (entry.file->isSource && entry.file != file) callers.insert(entry.file);
        return callers.size() > MaxCallers;
      });
  Paths paths;
  for (const File *caller : callers) paths.push_back(caller->path);
  return paths;
}

LinkGraph::Paths LinkGraph::usersOf(const std::string &path, const std::string &function) {
  std::vector<Entry> users;
  for (const Entry &entry : indexFor(path).defining(wordOf(function)))
    if (entry.file->path == path && entry.definition->name.name == function)
      llvm::copy_if(callersOf(entry), std::back_inserter(users),
                    [&](const Entry &user) { return user.file != entry.file; });
  return filesOf(users);
}

//   #ifdef WITH_CUDA
//   #include "cuda/solver.h"        // of cuda/solver.cu
std::map<Variant, bool> LinkGraph::switchesAmong(const std::vector<Entry> &reached) {
  const Paths files = filesOf(reached);
  const auto fileAt = [&](const std::string &path) { return indexFor(path).fileAt(path); };
  std::map<Variant, bool> switches;
  std::set<std::string> macros;
  for (const std::string &user : files) {
    if (!fileAt(user)->isSource || isDeviceFile(user)) continue;
    for (const Switch &each : planner_.switchesOf(user)) {
      Paths found;
      llvm::copy_if(files, std::back_inserter(found), [&](const std::string &path) {
        return path != user && fileAt(path)->outline.isHeterogeneous &&
               (path == each.header ||
                (fileAt(path)->isSource && planner_.headersOf(path).contains(each.header)));
      });
      if (found.empty() || !macros.insert(each.macro).second) continue;
      const auto isNear = [&](const std::string &path) { return closeness(each.header, path); };
      switches[{parentPath(std::ranges::max(found, {}, isNear)), each.macro}] = each.isOn;
    }
  }
  return switches;
}

//   driver/main.cpp     calls run_step()
//   cuda/step.cu, omp/step.cpp     each define it, and the build takes one
std::vector<Variant> LinkGraph::variantsOf(const std::string &path) {
  const NameIndex &index = indexFor(path);
  const File *file = index.fileAt(path);
  if (!file || !file->outline.hasMain) return {};
  std::set<std::string> folders;
  std::vector<Entry> reached = NameIndex::entriesOf(*file);
  search(NameIndex::entriesOf(*file), [&](const Entry &entry) {
    std::vector<Entry> callees = calleesOf(entry);
    llvm::append_range(reached, callees);
    std::map<LinkName, std::vector<Entry>> rivals;
    for (const Entry &callee : callees)
      if (callee.file->isSource && callee.file != entry.file)
        rivals[callee.definition->name].push_back(callee);
    for (const auto &[name, entries] : rivals)
      for (const Entry &rival : foldersOf(entries).size() > 1 ? entries : std::vector<Entry>()) {
        const std::string home = index.programFolderOf(*rival.file);
        if ((home.empty() || isWithin(path, home)) && leadsToDevice({rival}))
          folders.insert(parentPath(rival.file->path));
        std::erase(callees, rival);
      }
    return callees;
  });
  const std::map<Variant, bool> switches = switchesAmong(reached);
  std::set<std::string> chosen;
  for (const auto &[variant, isOn] : switches)
    if (isOn) chosen.insert(variant.folder);
  std::vector<Variant> variants;
  for (const Variant &variant : llvm::make_first_range(switches)) {
    if (chosen.empty()) variants.push_back(variant);
    if (!chosen.contains(variant.folder)) folders.erase(variant.folder);
  }
  for (const std::string &folder : folders) variants.push_back({folder});
  return variants;
}

} // namespace hetcheck
