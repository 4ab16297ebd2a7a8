// Walks a CMake project through every arm of every `if`.
#include "CMakeSyntax.h"
#include "CMakeTargets.h"
#include "CMakeVariables.h"
#include "hetcheck/Frontend/Compilation.h"
#include "hetcheck/Frontend/Paths.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/SaveAndRestore.h>

#include <set>

namespace hetcheck::build {
namespace {

using llvm::StringRef;
using Words = llvm::ArrayRef<std::string>;
using Commands = std::vector<CMakeCommand>;

/// Of blocks, calls, includes and folders together.
constexpr unsigned depthLimit = 128;

bool leavesLoop(const Commands &body) {
  return llvm::any_of(body, [](const CMakeCommand &command) {
    return command.name == "break" || command.name == "continue" || leavesLoop(command.body);
  });
}

/// The word after `keyword`, or `otherwise`.
std::string valueAfter(Words words, StringRef keyword, const std::string &otherwise) {
  const auto *found = llvm::find(words, keyword);
  return words.end() - found > 1 ? plain(found[1]) : otherwise;
}

class Reader {
public:
  explicit Reader(Build &build) : build_(build), variables_(build, site_) {}

  void readProject(const std::string &folder) {
    top_ = folder;
    variables_.bind("CMAKE_SOURCE_DIR", folder);
    variables_.bind("CMAKE_BINARY_DIR", std::string(outputFolder));
    for (const char *name : {"WIN32", "MSVC", "APPLE", "ANDROID"}) variables_.bind(name, "");
    variables_.bind("UNIX", "1");
    readFolder(folder);
    build_.keepValues(variables_.outermost());
  }

private:
  struct Function {
    const CMakeCommand *definition;
    const std::string *origin;
  };

  auto lookup() {
    return [this](StringRef name) { return variables_.read(name); };
  }

  std::string binaryFolder() const {
    return pathOf(relativePath(site_.folder, top_), std::string(outputFolder));
  }

  void readFolder(const std::string &folder) {
    if (folder != top_) build_.folders[folder].settings = build_.folders[site_.folder].settings;
    const llvm::SaveAndRestore site(site_, Site{nullptr, folder, site_.arm});
    build_.spend(build_.folders[folder].settings.size() * sizeof(Setting));
    variables_.bind("CMAKE_CURRENT_SOURCE_DIR", folder);
    variables_.bind("CMAKE_CURRENT_BINARY_DIR", binaryFolder());
    site_.origin = readFile(joinPath(folder, "CMakeLists.txt"));
    if (site_.origin) addFlagVariables();
  }

  /// Null if it cannot be read, or is being read.
  const std::string *readFile(const std::string &path) {
    if (!open_.insert(path).second) return nullptr;
    const std::optional<std::string> text = build_.read(path);
    const std::string *origin = text ? &build_.files.back() : nullptr;
    if (text) {
      const llvm::SaveAndRestore site(site_, Site{origin, site_.folder, site_.arm});
      variables_.enter(/*isMacro=*/true);
      variables_.bind("CMAKE_CURRENT_LIST_DIR", parentPath(path));
      runBody(scripts_.emplace_back(parseCMake(*text)));
      variables_.leave();
    }
    open_.erase(path);
    return origin;
  }

  /// CMake reads these at the end of a folder.
  void addFlagVariables() {
    Settings &settings = build_.folders[site_.folder].settings;
    for (const auto &[name, language] :
         {std::pair("C", Language::C), std::pair("CXX", Language::Cxx),
          std::pair("CUDA", Language::Cuda), std::pair("HIP", Language::Hip)}) {
      const auto read = [&](const std::string &variable) {
        return marked(variables_.read(variable).all, onlyFor(language));
      };
      std::string flags = read(fmt::format("CMAKE_{}_FLAGS", name));
      if (language == Language::Cuda) flags += ";" + read("CUDA_NVCC_FLAGS");
      llvm::append_range(settings, settingsOfFlags(flags, site_));
      const Value standard = variables_.read(fmt::format("CMAKE_{}_STANDARD", name));
      if (language != Language::C)
        addSetting(settings, Setting::Kind::Standard,
                   language == Language::Cxx ? standard.usual
                                             : marked(standard.usual, onlyFor(language)),
                   site_);
    }
  }

  /// Of a file or a function, which is what `return` leaves.
  void runBody(const Commands &commands) {
    const llvm::SaveAndRestore returns(mayReturn_, Truth::No);
    const llvm::SaveAndRestore arm(site_.arm);
    run(commands);
  }

  void run(const Commands &commands) {
    if (depth_ == depthLimit) return;
    const llvm::SaveAndRestore depth(depth_, depth_ + 1);
    for (auto command = commands.begin(); command != commands.end() && build_.spend(0);) {
      if (command->name == "return") {
        mayReturn_ = Truth::Yes;
        return;
      }
      if (command->name == "if")
        command = runChoice(command, commands.end());
      else
        runCommand(*command++);
    }
  }

  Commands::const_iterator runChoice(Commands::const_iterator arm, Commands::const_iterator end) {
    Choice choice(build_.arms, site_.arm);
    const Truth earlier = mayReturn_;
    std::optional<Truth> goesOn;
    do {
      site_.arm = choice.around();
      const CMakeCommand &command = *arm++;
      const Arm taken = site_.arm = choice.next(
          command.name == "else" ? Truth::Yes : decideCMake(command.arguments, lookup()));
      mayReturn_ = Truth::No;
      run(command.body);
      if (mayReturn_ == Truth::No) continue;
      const bool isUsual =
          build_.arms.standing(taken, choice.around()) != Arms::Standing::NotByDefault;
      goesOn = std::max(goesOn.value_or(Truth::Yes), isUsual ? Truth::Undecided : Truth::Yes);
    } while (arm != end && StringRef(arm->name).starts_with("else"));
    // What follows an early return is one more arm.
    site_.arm = goesOn ? build_.arms.open(choice.around(), *goesOn) : choice.around();
    mayReturn_ = goesOn ? Truth::Undecided : earlier;
    return arm;
  }

  std::vector<std::string> expand(const CMakeCommand &command, bool isUsual) {
    std::vector<std::string> words;
    for (const CMakeArgument &argument : command.arguments) {
      if (!build_.spend(argument.text.size())) return {};
      std::string text = expandCMake(argument, lookup(), isUsual);
      if (argument.kind != CMakeArgument::Kind::Bare) {
        words.push_back(std::move(text));
        continue;
      }
      for (const StringRef item : llvm::split(text, ';'))
        if (!item.empty() && build_.spend(0)) words.push_back(item.str());
    }
    return words;
  }

  void runCommand(const CMakeCommand &command) {
    const StringRef name = command.name;
    const std::vector<std::string> words = expand(command, false);
    if (name == "block") return run(command.body);
    if (name == "while") return runInDoubt(command.body);
    if (const auto function = functions_.find(name); function != functions_.end())
      return call(function->second, words);
    if (words.empty()) return;
    const std::string first = plain(words.front());
    if (name == "function" || name == "macro")
      functions_[StringRef(first).lower()] = {&command, site_.origin};
    else if (name == "foreach")
      runLoop(command.body, first, Words(words).drop_front());
    else if (name == "add_subdirectory")
      addFolder(pathOf(first, site_.folder));
    else if (name == "include")
      include(first);
    else if (name == "project")
      nameProject(first, words);
    else if (name == "configure_file")
      configure(words);
    else if (name == "generate_export_header")
      addExportHeader(words);
    else if (name == "cmake_parse_arguments")
      parseArguments(words);
    else if (!describeTargets(name, words, site_, build_))
      variables_.run(name, expand(command, true), words);
  }

  void runInDoubt(const Commands &body) {
    const llvm::SaveAndRestore arm(site_.arm, build_.arms.open(site_.arm, Truth::Undecided));
    run(body);
  }

  void runLoop(const Commands &body, const std::string &variable, Words words) {
    std::string items;
    bool namesLists = false;
    for (const std::string &word : words) {
      if (word == "LISTS" || word == "ITEMS")
        namesLists = word == "LISTS";
      else if (word != "IN")
        items += (namesLists ? lookup()(plain(word)).all : word) + ";";
      if (items.size() > valueSizeLimit) break;
    }
    if (llvm::is_contained(words, "RANGE") || llvm::is_contained(words, "ZIP_LISTS"))
      items = marked(unknown());
    const bool mayStop = leavesLoop(body);
    for (const StringRef item : llvm::split(items, ';')) {
      if (item.empty() || !build_.spend(0)) continue;
      variables_.enter(/*isMacro=*/true);
      variables_.bind(variable, plain(item));
      if (mayStop || item.contains(Maybe))
        runInDoubt(body);
      else
        run(body);
      variables_.leave();
    }
  }

  void call(Function function, Words words) {
    const CMakeCommand &definition = *function.definition;
    if (!open_.insert(definition.arguments[0].text).second) return;
    const llvm::SaveAndRestore origin(site_.origin, function.origin);
    variables_.enter(definition.name == "macro");
    const std::size_t named = std::min(definition.arguments.size() - 1, words.size());
    for (std::size_t i = 0; i < named; ++i)
      variables_.bind(definition.arguments[i + 1].text, words[i]);
    for (std::size_t i = 0; i < 4; ++i)
      variables_.bind(fmt::format("ARGV{}", i), i < words.size() ? words[i] : "");
    variables_.bind("ARGV", llvm::join(words, ";"));
    variables_.bind("ARGN", llvm::join(words.drop_front(named), ";"));
    runBody(definition.body);
    variables_.leave();
    open_.erase(definition.arguments[0].text);
  }

  /// cmake_parse_arguments(arg "STATIC" "NAME" "SOURCES;DEFINES" ${ARGN})
  void parseArguments(Words words) {
    std::string given = llvm::join(words.drop_front(std::min<std::size_t>(4, words.size())), ";");
    if (words.size() == 6 && words[0] == "PARSE_ARGV") {
      given = lookup()(words[1] == "0" ? "ARGV" : "ARGN").all;
      words = words.drop_front(2);
    }
    if (words.size() < 4) return;
    constexpr const char *others = "UNPARSED_ARGUMENTS";
    std::map<std::string, std::string> values{{others, ""}};
    std::map<std::string, std::size_t> kinds;
    for (std::size_t kind = 1; kind < 4; ++kind)
      for (const StringRef keyword : wordsOf(words[kind])) {
        kinds[keyword.str()] = kind;
        values[keyword.str()] = kind == 1 ? "FALSE" : "";
      }
    std::string current = others;
    for (const StringRef word : llvm::split(given, ';')) {
      const auto keyword = kinds.find(word.str());
      if (keyword != kinds.end()) current = word;
      std::string &value = values[current];
      if (keyword == kinds.end())
        value.append(value.empty() ? "" : ";").append(word);
      else if (keyword->second == 1)
        value = "TRUE";
      if (current != others && kinds[current] == (keyword == kinds.end() ? 2U : 1U))
        current = others;
    }
    for (const auto &[keyword, value] : values)
      variables_.set(plain(words[0]) + "_" + keyword, Value::of(value));
  }

  void addFolder(const std::string &folder) {
    if (!isWithin(folder, build_.root) || build_.folders.contains(folder)) return;
    variables_.enter(/*isMacro=*/false);
    readFolder(folder);
    variables_.leave();
  }

  void include(const std::string &name) {
    if (StringRef(name).contains('.')) {
      readFile(pathOf(name, site_.folder));
      return;
    }
    const std::string folders = lookup()("CMAKE_MODULE_PATH").all;
    for (const StringRef folder : llvm::split(folders, ';'))
      if (readFile(pathOf(folder.str() + "/" + name + ".cmake", site_.folder))) return;
  }

  void nameProject(const std::string &name, Words words) {
    const std::string version = valueAfter(words, "VERSION", unknown());
    variables_.set("PROJECT_NAME", Value::of(name));
    variables_.setDefault("CMAKE_PROJECT_NAME", Value::of(name));
    for (const std::string &prefix : {name, std::string("PROJECT")}) {
      variables_.set(prefix + "_SOURCE_DIR", Value::of(site_.folder));
      variables_.set(prefix + "_BINARY_DIR", Value::of(binaryFolder()));
      variables_.set(prefix + "_VERSION", Value::of(version));
      StringRef rest = version;
      for (const char *part : {"MAJOR", "MINOR", "PATCH", "TWEAK"}) {
        const auto [number, after] = rest.split('.');
        variables_.set(prefix + "_VERSION_" + part,
                       Value::of(isKnown(version) ? number.str() : unknown()));
        rest = after;
      }
    }
  }

  void configure(Words words) {
    if (words.size() < 2) return;
    const std::string source = pathOf(words[0], site_.folder);
    std::string path = pathOf(words[1], binaryFolder());
    if (path.empty()) path = plain(words[1]);
    if (kindOfFile(path) != FileKind::Header) return;
    std::optional<std::string> text = build_.readSource(source);
    if (!text) return;
    const auto valueOf = [&](std::string_view name) -> std::optional<std::string> {
      const Value value = lookup()(name);
      return isKnown(value.usual) && build_.spend(0) ? std::optional(plain(value.usual))
                                                     : std::nullopt;
    };
    if (!llvm::is_contained(words, "COPYONLY"))
      text = expandTemplate(*text, valueOf, !llvm::is_contained(words, "@ONLY"));
    build_.outputs.push_back({path, canonicalPath(source), std::move(*text), site_});
  }

  /// Its macros only say what a shared library shows to others.
  void addExportHeader(Words words) {
    std::string base = valueAfter(words, "BASE_NAME", plain(words[0]));
    if (!isKnown(base)) return;
    const std::string name =
        valueAfter(words, "EXPORT_FILE_NAME", StringRef(base).lower() + "_export.h");
    std::ranges::replace_if(base, [](char byte) { return !llvm::isAlnum(byte); }, '_');
    std::string text;
    for (const std::string macro : {"EXPORT", "NO_EXPORT", "DEPRECATED", "DEPRECATED_EXPORT"})
      text += fmt::format("#define {}\n", valueAfter(words, macro + "_MACRO_NAME",
                                                     StringRef(base).upper() + "_" + macro));
    if (isKnown(text)) build_.outputs.push_back({joinPath(binaryFolder(), name), "", text, site_});
  }

  Build &build_;
  Site site_;
  CMakeVariables variables_;
  std::string top_;
  /// Functions point into these.
  std::deque<Commands> scripts_;
  llvm::StringMap<Function> functions_;
  /// The files and functions that are being run. Recursion is not followed.
  std::set<std::string> open_;
  /// Whether the present arm has met a `return`.
  Truth mayReturn_ = Truth::No;
  unsigned depth_ = 0;
};

} // namespace

void readCMake(const std::string &path, Build &build) {
  Reader(build).readProject(parentPath(path));
}

} // namespace hetcheck::build
