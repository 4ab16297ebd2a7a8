// What a project's build files say, whichever tool they are for. They are read, never run.
#pragma once

#include "Values.h"

#include <deque>
#include <map>

namespace hetcheck::build {

/// Stands for the folder that the build writes to. No such folder is on the disk.
inline constexpr std::string_view outputFolder = "/<build>";

/// A place in the build files.
struct Site {
  /// The build file.
  const std::string *origin = nullptr;
  /// Where relative paths start.
  std::string folder;
  Arm arm = 0;
};

struct Setting {
  enum class Kind : std::uint8_t { Define, Undefine, Folder, Standard, Language, UnifiedMemory };
  Kind kind;
  /// Of the macro, the folder, the C++ standard ("20") or the language ("cuda", "hip"); or the flag
  /// that unifies the memories.
  std::string name;
  std::string value;
  const std::string *origin = nullptr;
  Arm arm = 0;
  /// Whether it is in doubt even within its arm.
  bool isDoubtful = false;
  std::optional<Language> language;
};

using Settings = std::vector<Setting>;

struct Target {
  struct Link {
    std::string name;
    Arm arm = 0;
    bool isDoubtful = false;
    bool isPrivate = false;
  };

  std::string folder;
  Arm arm = 0;
  Settings settings;
  /// For the targets that link to it.
  Settings exported;
  std::vector<Link> links;
};

/// A header that the build writes.
struct Output {
  /// Its start may be unknown.
  std::string path;
  /// Empty if the tool supplies the text.
  std::string source;
  std::string text;
  Site site;
};

struct Build {
  struct Membership {
    std::size_t target;
    Arm arm;
  };
  struct Folder {
    /// For all its targets.
    Settings settings;
    /// For single files, by path or pattern.
    std::multimap<std::string, Setting> bySource;
  };

  /// No file outside it is read.
  std::string root;
  Arms arms;
  /// The build files that were read.
  std::deque<std::string> files;
  std::deque<Target> targets;
  std::map<std::string, std::size_t, std::less<>> targetNames;
  /// By path, and by pattern. In a pattern only `**` goes through folders.
  std::multimap<std::string, Membership> sources;
  std::multimap<std::string, Membership> patterns;
  std::map<std::string, Folder> folders;
  /// Macros that are named, but for no file in particular.
  Settings loose;
  std::vector<Output> outputs;
  /// The outermost variables whose usual value is known at the end.
  std::map<std::string, std::string, std::less<>> values;

  /// The text of a build file of the project, which then is the last of `files`.
  std::optional<std::string> read(const std::string &path);
  /// As `read`, for any file.
  std::optional<std::string> readSource(const std::string &path);
  /// Takes some of the work that one build may cost; false once all of that is spent.
  bool spend(std::size_t bytes);
  /// Unknown once the work is spent.
  Value valueOf(const Variable &variable, Arm arm);

  std::size_t addTarget(const Site &site, Settings settings = {});
  void addSource(std::size_t target, llvm::StringRef word, const Site &site);
  void keepValues(const Variables &variables);

private:
  std::size_t spent_ = 0;
};

/// The absolute path that a word names. Empty if its start is unknown.
std::string pathOf(llvm::StringRef word, const std::string &folder);
/// Whether `path` is `pattern`, or one of the files that it stands for.
bool matches(llvm::StringRef pattern, llvm::StringRef path);

/// The settings among a compiler's flags.
Settings settingsOfFlags(llvm::StringRef flags, const Site &site);
/// For one word, such as the NAME=VALUE of a macro, with the doubts that its marks give.
void addSetting(Settings &settings, Setting::Kind kind, llvm::StringRef word, const Site &site);

/// Each takes the path of the outermost file.
void readCMake(const std::string &path, Build &build);
void readMake(const std::string &path, Build &build);
void readMeson(const std::string &path, Build &build);
void readSetupScript(const std::string &path, Build &build);

} // namespace hetcheck::build
