#include "SharedHeaders.h"

#include "Timings.h"
#include "hetcheck/Frontend/Paths.h"
#include "hetcheck/Frontend/Preamble.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace hetcheck {
namespace {

/// A run on no more files than this is taken for one of many on files that are being edited.
constexpr std::size_t editedFiles = 4;
constexpr std::size_t manyUsers = 8;
/// Reading a file's own list as text for this many edits costs about as much as precompiling it.
constexpr std::size_t manyEdits = 4;

/// Headers that do not compile are cached too, with no payload.
std::string build(const Compilation &command) {
  const PhaseTimer timer(Phase::Precompile);
  Inputs inputs;
  const std::string bytes = llvm::expectedToOptional(precompile(command, inputs)).value_or("");
  return CacheEntry::encode(inputs, bytes);
}

std::shared_ptr<const CacheEntry> share(std::optional<CacheEntry> entry) {
  return entry && !entry->payload().empty() ? std::make_shared<const CacheEntry>(std::move(*entry))
                                            : nullptr;
}

std::optional<CacheEntry> decode(const std::string &encoded) {
  return CacheEntry::decode(llvm::MemoryBuffer::getMemBufferCopy(encoded));
}

bool hasCommonHeader(const Compilation &command) {
  return !command.preamble.common.empty() || command.language == Language::Cuda ||
         command.language == Language::Hip;
}

} // namespace

SharedHeaders::SharedHeaders(Cache &cache, Workers &workers)
    : cache_(cache), workers_(workers), identity_(HETCHECK_VERSION + precompilerIdentity()) {}

void SharedHeaders::keepAll(const SharedHeaders &earlier) {
  kept_ = earlier.kept_;
  wanted_ = earlier.wanted_;
  keepsAll_ = true;
}

void SharedHeaders::provide(std::span<const Compilation *const> commands,
                            const Consumer &consumer) {
  isLargeRun_ |= commands.size() > editedFiles;
  Groups whole;
  Groups common;
  for (const auto &[user, command] : llvm::enumerate(commands)) {
    if (!command->preamble.own.empty())
      join(whole, *command, user);
    else if (hasCommonHeader(*command))
      join(common, *command, user);
    else
      consumer(user, nullptr);
  }
  for (const auto &[key, group] : whole) {
    Compilation plain = group.command;
    plain.preamble.own.clear();
    if (supply(key, group, ownListPays(key, group, groupOf(plain).first, common), consumer))
      continue;
    for (const std::size_t user : group.users) join(common, plain, user);
  }
  for (const auto &[key, group] : common) {
    const bool isWanted = !wanted_.insert(key).second;
    if (!supply(key, group, isEdit() || isWanted || group.users.size() > 1, consumer))
      hand(key, std::nullopt, group, consumer);
  }
}

std::shared_ptr<const CacheEntry> SharedHeaders::obtain(const Compilation &command) {
  if (command.preamble.own.empty() && !hasCommonHeader(command)) return nullptr;
  const auto [key, group] = groupOf(command);
  if (const auto found = kept_.find(key); found != kept_.end()) return found->second;
  if (auto entry = cache_.find(key)) return kept_[key] = share(std::move(entry));
  if (command.preamble.own.empty() ? !wanted_.insert(key).second : ++asked_[key] == manyUsers) {
    const std::string encoded = build(group.command);
    cache_.store(key, encoded);
    return kept_[key] = share(decode(encoded));
  }
  if (command.preamble.own.empty()) return nullptr;
  Compilation common = command;
  common.preamble.own.clear();
  return obtain(common);
}

bool SharedHeaders::isEdit() const {
  return keepsAll_ || (!cache_.folder().empty() && !isLargeRun_);
}

// It compiles the common list anew, which takes far longer than a few files take for their own.
bool SharedHeaders::ownListPays(const std::string &key, const Group &group,
                                const std::string &commonKey, const Groups &common) {
  const bool isCommonMade = common.contains(commonKey) || wanted_.contains(commonKey);
  if (isCommonMade && (keepsAll_ || !isEdit())) return group.users.size() >= manyUsers;
  if (isEdit() && cache_.has(commonKey)) return isAskedOften(key);
  return isEdit() || group.users.size() > 1;
}

bool SharedHeaders::isAskedOften(const std::string &key) {
  for (std::size_t edit = 1; edit < manyEdits; ++edit)
    if (const std::string mark = Cache::keyOf({key, std::to_string(edit)}); !cache_.has(mark)) {
      cache_.store(mark, CacheEntry::encode({}, ""));
      return false;
    }
  return true;
}

void SharedHeaders::hand(const std::string &key, std::optional<CacheEntry> entry,
                         const Group &group, const Consumer &consumer) {
  const std::shared_ptr<const CacheEntry> shared = share(std::move(entry));
  if (keepsAll_ || (shared && cache_.folder().empty() && group.command.preamble.own.empty()))
    kept_[key] = shared;
  for (const std::size_t user : group.users) consumer(user, shared);
}

void SharedHeaders::join(Groups &groups, const Compilation &command, std::size_t user) {
  groups.insert(groupOf(command)).first->second.users.push_back(user);
}

SharedHeaders::Groups::value_type SharedHeaders::groupOf(const Compilation &command) {
  Compilation header = command;
  // These all come after the preamble.
  header.flags.forcedIncludes.clear();
  header.flags.buildMacros.clear();
  header.offeredMacros.clear();
  header.madeHeaders.clear();
  header.editedFiles.clear();
  header.vendoredHeaders.clear();
  header.replacedHeaders.clear();
  // Files whose own folders differ can share, except that Celerity's dependencies come by -I.
  if (command.toolchain.celerity.empty())
    std::erase_if(header.flags.folders, [&](const IncludeFolder &folder) {
      return folder.kind == IncludeFolder::Kind::Quoted ||
             folder.kind == IncludeFolder::Kind::Guessed ||
             (folder.kind == IncludeFolder::Kind::Angled &&
              !canShadowLibrary(folder.path, command));
    });
  std::vector<std::string> parts = header.identity();
  parts.push_back(identity_);
  return {Cache::keyOf(parts), Group{std::move(header)}};
}

bool SharedHeaders::supply(const std::string &key, const Group &group, bool isWorthBuilding,
                           const Consumer &consumer) {
  if (const auto found = kept_.find(key); found != kept_.end()) {
    for (const std::size_t user : group.users) consumer(user, found->second);
    return true;
  }
  if (auto entry = cache_.find(key)) {
    hand(key, std::move(entry), group, consumer);
    return true;
  }
  if (!isWorthBuilding) return false;
  workers_.add(
      [this, key, command = group.command] {
        // A worker that links a source may have needed it first.
        if (const auto made = cache_.find(key))
          return CacheEntry::encode({made->inputs().begin(), made->inputs().end()},
                                    made->payload());
        std::string encoded = build(command);
        cache_.store(key, encoded);
        printTimings("the libraries of " + command.file);
        return encoded;
      },
      [this, key, group, consumer](llvm::Expected<std::string> output) {
        const std::string encoded = llvm::expectedToOptional(std::move(output)).value_or("");
        hand(key, decode(encoded), group, consumer);
      });
  return true;
}

/// Whether it is an SDK's folder, or has an entry that one of the libraries' folders has too.
bool SharedHeaders::canShadowLibrary(const std::string &folder, const Compilation &command) {
  std::vector<std::string> libraries = command.sdkFolders();
  llvm::append_range(libraries, command.toolchain.standardFolders);
  const auto [known, isNew] = shadows_.try_emplace({folder, libraries});
  bool &shadows = known->second;
  if (!isNew) return shadows;
  shadows = !libraryFoldersIn({.folders = {{IncludeFolder::Kind::Angled, folder}}}).empty();
  std::error_code error;
  for (llvm::sys::fs::directory_iterator entry(folder, error), end;
       !shadows && !error && entry != end; entry.increment(error))
    shadows = llvm::any_of(libraries, [&](const std::string &library) {
      return llvm::sys::fs::exists(joinPath(library, llvm::sys::path::filename(entry->path())));
    });
  return shadows;
}

} // namespace hetcheck
