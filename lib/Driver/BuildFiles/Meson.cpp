// Reads a Meson project.
#include "Script.h"
#include "hetcheck/Frontend/Compilation.h"
#include "hetcheck/Frontend/Paths.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace hetcheck::build {
namespace {

using llvm::StringRef;

constexpr unsigned folderDepthLimit = 16;

constexpr std::pair<StringRef, Language> languages[] = {
    {"c", Language::C}, {"cpp", Language::Cxx}, {"cuda", Language::Cuda}};

class Reader final : public Script {
public:
  using Script::Script;

  void readProject(const std::string &folder) {
    top_ = folder;
    for (const char *name : {"meson.options", "meson_options.txt"}) readFile(folder, name);
    readFolder(folder);
    for (auto &[path, described] : build_.folders)
      if (build_.spend(everywhere_.size() * sizeof(Setting))) described.settings = everywhere_;
  }

private:
  void readFolder(const std::string &folder) {
    if (depth_ == folderDepthLimit || !build_.folders.try_emplace(folder).second) return;
    const llvm::SaveAndRestore depth(depth_, depth_ + 1);
    readFile(folder, "meson.build");
  }

  void readFile(const std::string &folder, const char *name) {
    const std::optional<std::string> text = build_.read(joinPath(folder, name));
    if (!text) return;
    const llvm::SaveAndRestore site(site_, Site{&build_.files.back(), folder, site_.arm});
    std::vector<Choice> choices;
    for (const ScriptLine &line : splitScript(*text)) {
      if (line.startsWith("if") || line.startsWith("foreach"))
        choices.emplace_back(build_.arms, site_.arm);
      const auto isOneOf = [&](std::initializer_list<StringRef> words) {
        return !choices.empty() &&
               llvm::any_of(words, [&](StringRef word) { return line.startsWith(word); });
      };
      if (isOneOf({"if", "foreach", "elif", "else"})) {
        site_.arm = choices.back().next(Truth::Undecided);
        if (line.startsWith("foreach") && line.tokens.size() > 1)
          set(line.tokens[1].text, unknown());
      } else if (isOneOf({"endif", "endforeach"})) {
        site_.arm = choices.back().around();
        choices.pop_back();
      } else {
        runStatement(line);
      }
    }
  }

  std::string eachPath(const ScriptCall &call, const std::string &prefix) const {
    std::string result;
    for (const std::string &argument : call.arguments)
      for (const StringRef word : llvm::split(argument, ';'))
        if (const std::string path = pathOf(word, site_.folder);
            !path.empty() && build_.spend(path.size()))
          result += (word.contains(Maybe) ? marked(prefix + path) : prefix + path) + ";";
    return result;
  }

  /// A dependency and an object of include folders are values that hold their flags.
  std::string flagsOf(const ScriptCall &call) const {
    std::string flags = call.get(-1, "dependencies") + ";" + call.get(-1, "compile_args") + ";";
    for (const auto &[name, language] : languages)
      flags += marked(call.get(-1, name.str() + "_args"), onlyFor(language)) + ";";
    const std::string folders = call.get(-1, "include_directories");
    for (const StringRef folder : wordsOf(folders))
      flags += plain(folder).starts_with("-I") ? folder.str() + ";"
                                               : eachPath({.arguments = {folder.str()}}, "-I");
    return flags;
  }

  std::string call(const ScriptCall &call) override {
    const StringRef name = call.function;
    if (name == "files" || name == "include_directories")
      return eachPath(call, name == "files" ? "" : "-I");
    if (name == "declare_dependency") return flagsOf(call);
    if (name == "join_paths") return joinPaths(call.arguments);
    if (name == "current_source_dir") return site_.folder;
    if (name == "source_root" || name == "project_source_root") return top_;
    if (name == "project_version" || name == "project_name") return read("meson." + name.str());
    if (name == "get_option") return read("option." + call.get(0));
    if (name == "to_string" && call.arguments.empty()) return call.self;
    if (name == "subdir")
      readFolder(pathOf(call.get(0), site_.folder));
    else if (name == "option" && call.keywords.contains("value"))
      set("option." + call.get(0), call.get(-1, "value"));
    else if (name == "project")
      nameProject(call);
    else if (name == "add_project_arguments" || name == "add_global_arguments")
      addArguments(call);
    else if (name == "set" || name == "set10" || name == "set_quoted")
      setDatum(call);
    else if (name == "configure_file")
      configure(call);
    else if (name == "executable" || name == "extension_module" || name == "shared_module" ||
             llvm::is_contained({"library", "static_library", "shared_library", "both_libraries"},
                                name))
      addTarget(call);
    return unknown();
  }

  void nameProject(const ScriptCall &call) {
    set("meson.project_name", call.get(0));
    if (call.keywords.contains("version")) set("meson.project_version", call.get(-1, "version"));
    const std::string options = call.get(-1, "default_options");
    for (StringRef option : wordsOf(options))
      if (option.consume_front("cpp_std=") || option.consume_front("cuda_std="))
        addSetting(everywhere_, Setting::Kind::Standard, option.split("++").second, site_);
  }

  void addArguments(const ScriptCall &call) {
    const std::string given = call.get(-1, "language");
    for (const auto &[name, language] : languages)
      if (llvm::is_contained(wordsOf(given), name))
        llvm::append_range(
            everywhere_,
            settingsOfFlags(marked(llvm::join(call.arguments, ";"), onlyFor(language)), site_));
  }

  void addTarget(const ScriptCall &call) {
    const std::size_t target = build_.addTarget(site_, settingsOfFlags(flagsOf(call), site_));
    const std::string sources = llvm::join(call.arguments, ";") + ";" + call.get(-1, "sources");
    for (const StringRef source : llvm::split(sources, ';'))
      build_.addSource(target, source, site_);
  }

  /// All objects of configuration data share one set of names.
  void setDatum(const ScriptCall &call) {
    std::string value = call.get(1);
    if (call.function == "set10")
      value = value == "true" ? "1" : value == "false" ? "0" : unknown();
    if (call.function == "set_quoted") value = '"' + value + '"';
    const std::string name = "datum." + call.get(0);
    if (!variables_.contains(name))
      data_.push_back(call.get(0));
    else if (read(name) != value)
      value = unknown();
    set(name, value);
  }

  void configure(const ScriptCall &call) {
    const std::string name = call.get(-1, "output");
    if (kindOfFile(name) != FileKind::Header) return;
    Output output{
        .path = joinPath(pathOf(relativePath(site_.folder, top_), std::string(outputFolder)), name),
        .site = site_};
    const std::string source = pathOf(StringRef(call.get(-1, "input")).rtrim(';'), site_.folder);
    if (!call.keywords.contains("input")) {
      for (const std::string &datum : data_) output.text += "#mesondefine " + datum + "\n";
      if (!build_.spend(output.text.size())) return;
    } else if (auto text = build_.readSource(source)) {
      output.source = canonicalPath(source);
      output.text = std::move(*text);
    } else {
      return;
    }
    const auto valueOf = [&](std::string_view datum) -> std::optional<std::string> {
      const std::string value = Value::of(read("datum." + std::string(datum))).usual;
      return isKnown(value) ? std::optional(value) : std::nullopt;
    };
    output.text = expandTemplate(output.text, valueOf, call.get(-1, "format") == "cmake");
    build_.outputs.push_back(std::move(output));
  }

  std::string top_;
  Settings everywhere_;
  /// The names of the configuration data.
  std::vector<std::string> data_;
  unsigned depth_ = 0;
};

} // namespace

void readMeson(const std::string &path, Build &build) {
  Reader(build).readProject(parentPath(path));
}

} // namespace hetcheck::build
