// Reads the extensions of a setup.py.
#include "Script.h"
#include "hetcheck/Frontend/Paths.h"

#include <llvm/ADT/StringExtras.h>

namespace hetcheck::build {
namespace {

using llvm::StringRef;

class Reader final : public Script {
public:
  using Script::Script;

  void readFile(const std::string &path) {
    const std::optional<std::string> text = build_.read(path);
    if (!text) return;
    site_ = {&build_.files.back(), parentPath(path)};
    build_.folders[site_.folder];
    set("__file__", path);
    for (const ScriptLine &line : splitScript(*text)) {
      if (!followBlocks(line)) runStatement(line);
      // A loop's variable is no longer what it was.
      if (line.startsWith("for") && line.tokens.size() > 1) set(line.tokens[1].text, unknown());
    }
  }

private:
  /// Every block is an arm that may not run, the body of a function too. True for a line that opens
  /// one.
  bool followBlocks(const ScriptLine &line) {
    const bool isRival = line.startsWith("elif") || line.startsWith("else");
    while (!blocks_.empty() && blocks_.back().first >= line.indent + isRival) {
      site_.arm = blocks_.back().second.around();
      blocks_.pop_back();
    }
    if (!isRival && llvm::none_of(std::array{"if", "for", "while", "def", "class", "try", "except"},
                                  [&](StringRef word) { return line.startsWith(word); }))
      return false;
    if (blocks_.empty() || blocks_.back().first != line.indent)
      blocks_.emplace_back(line.indent, Choice(build_.arms, site_.arm));
    site_.arm = blocks_.back().second.next(Truth::Undecided);
    return true;
  }

  std::string call(const ScriptCall &call) override {
    const StringRef name = call.function;
    std::string first = call.get(0);
    if (name.ends_with_insensitive("extension") || name == "extension_class" || name == "load")
      addExtension(call);
    else if (name == "join" && call.receiver == "path")
      return joinPaths(call.arguments);
    else if (name == "dirname" && isKnown(first))
      return parentPath(first);
    else if (name == "glob" || name == "rglob")
      return joinPaths({isKnown(call.self) ? call.self : "", name == "glob" ? "." : "**", first}) +
             ";";
    else if (llvm::is_contained({"abspath", "realpath", "str", "Path", "list", "sorted"}, name))
      return first;
    else if (name == "resolve" || name == "absolute")
      return call.self;
    return unknown();
  }

  void addExtension(const ScriptCall &call) {
    std::string flags;
    for (const char *keyword : {"define_macros", "extra_compile_args", "extra_cflags"})
      flags += call.get(-1, keyword) + ";";
    flags += marked(call.get(-1, "extra_cuda_cflags"), onlyFor(Language::Cuda));
    Settings settings = settingsOfFlags(flags, site_);
    const std::string folders =
        call.get(-1, "include_dirs") + ";" + call.get(-1, "extra_include_paths");
    for (const StringRef folder : llvm::split(folders, ';'))
      addSetting(settings, Setting::Kind::Folder, folder, site_);
    const std::size_t target = build_.addTarget(site_, std::move(settings));
    const std::string sources = call.get(1, "sources");
    for (const StringRef source : llvm::split(sources, ';'))
      build_.addSource(target, source, site_);
  }

  /// With the indentation of the lines that opened them.
  std::vector<std::pair<std::size_t, Choice>> blocks_;
};

} // namespace

void readSetupScript(const std::string &path, Build &build) { Reader(build).readFile(path); }

} // namespace hetcheck::build
