// Reads a makefile. Each line of a recipe that names sources is a target.
#include "Build.h"
#include "hetcheck/Frontend/Compilation.h"
#include "hetcheck/Frontend/Paths.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/SaveAndRestore.h>

#include <set>

namespace hetcheck::build {
namespace {

using llvm::StringRef;

/// Of includes, and of variables that mention others.
constexpr unsigned depthLimit = 24;

/// The end of the `$(...)` or `${...}` that starts `text`.
std::size_t endOfMention(StringRef text) {
  unsigned depth = 0;
  for (std::size_t i = 1; i < text.size(); ++i) {
    depth += (text[i] == '(' || text[i] == '{') - (text[i] == ')' || text[i] == '}');
    if (depth == 0) return i + 1;
  }
  return text.size();
}

/// Leaves only mentions of variables, so that no word has a space in it. `wildcard` gives its
/// patterns, and any other function is unknown.
std::string withoutCalls(StringRef text) {
  std::string result;
  while (!text.empty()) {
    const bool isMention = text.starts_with("$(") || text.starts_with("${");
    const StringRef part = text.take_front(isMention ? endOfMention(text) : 1);
    text = text.drop_front(part.size());
    const auto [function, operands] = part.substr(2).drop_back(part.size() > 2).split(' ');
    if (!isMention || !part.contains(' '))
      result += part == ";" ? " " : part;
    else
      result += function == "wildcard" && operands.count('(') == operands.count("$(")
                    ? operands.str()
                    : unknown();
  }
  return result;
}

class Reader {
public:
  Reader(Build &build, const std::string &folder) : build_(build) {
    site_.folder = folder;
    variables_["CURDIR"].set(Value::of(folder), 0, build.arms);
  }

  void readFile(const std::string &path) {
    const std::optional<std::string> text =
        depth_ < depthLimit && read_.insert(path).second ? build_.read(path) : std::nullopt;
    if (!text) return;
    const llvm::SaveAndRestore depth(depth_, depth_ + 1);
    const llvm::SaveAndRestore origin(site_.origin, &std::as_const(build_.files.back()));
    std::string line;
    for (StringRef part : llvm::split(*text, '\n')) {
      part.consume_back("\r");
      const bool goesOn = part.consume_back("\\");
      line.append(part).append(" ");
      if (!goesOn) readLine(std::exchange(line, {}));
    }
  }

  /// Recipes see the values that the variables have at the end.
  void finish() {
    std::set<std::string> made;
    std::set<std::string> objects;
    for (const Rule &rule : rules_) {
      site_ = rule.site;
      const std::string goals = expand(rule.goals);
      const std::string needs = expand(rule.needs);
      for (const StringRef word : wordsOf(needs))
        if (word.ends_with(".o")) objects.insert(plain(word));
      if (!rule.recipe.empty())
        for (const StringRef word : wordsOf(goals)) made.insert(plain(word));
      for (const auto &[line, site] : rule.recipe) {
        site_ = site;
        addCommand(expand(line), sourcesOf(goals, needs));
      }
    }
    site_.arm = 0;
    site_.origin = build_.files.empty() ? nullptr : &build_.files.front();
    if (!made.contains("%.o") && !made.contains(".c.o") && !made.contains(".cpp.o"))
      for (const std::string &object : objects)
        if (!made.contains(object)) addImplicitRule(StringRef(object).drop_back(2).str());
    build_.folders[site_.folder];
  }

private:
  struct Rule {
    std::string goals;
    std::string needs;
    Site site;
    std::vector<std::pair<std::string, Site>> recipe;
  };

  Value read(StringRef name) const {
    const auto found = variables_.find(name);
    return found == variables_.end() ? Value::of(unknown())
                                     : build_.valueOf(found->second, site_.arm);
  }

  std::string expand(StringRef text, unsigned depth = 0) {
    if (depth == depthLimit || !build_.spend(text.size())) return unknown();
    std::string result;
    for (std::size_t start = 0; start < text.size();) {
      const StringRef rest = text.drop_front(start);
      if (!rest.starts_with("$(") && !rest.starts_with("${")) {
        result += text[start++];
        continue;
      }
      const std::size_t size = endOfMention(rest);
      const std::string mention = plain(expand(rest.slice(2, size - 1), depth + 1));
      const auto [name, change] = StringRef(mention).split(':');
      const Value raw = read(name);
      Value value = Value::of(expand(raw.all, depth + 1));
      if (!change.empty()) value = Value::of(replaceSuffixes(value.all, change));
      // The marks before a mention are for all its words.
      const std::size_t marks = text.take_front(start).rtrim(Maybe).size();
      const std::string words = value.inPlace(text.drop_front(start).take_front(size + 1), 0, size);
      const bool startsWord =
          marks == 0 || llvm::isSpace(text[marks - 1]) || text[marks - 1] == ';';
      const bool isChoice = !startsWord && StringRef(value.all).contains(Maybe);
      result += isChoice ? unknown() : marks < start ? marked(words) : words;
      start += size;
      if (result.size() > valueSizeLimit) return unknown();
    }
    return result;
  }

  /// $(SOURCES:.cu=.o)
  static std::string replaceSuffixes(StringRef words, StringRef change) {
    auto [from, to] = change.split('=');
    from.consume_front("%");
    to.consume_front("%");
    if (from.contains('%') || to.contains('%') || to.size() > from.size() + 8) return unknown();
    std::string result;
    for (StringRef word : wordsOf(words)) {
      const bool isChanged = word.consume_back(from);
      result += (result.empty() ? "" : " ") + word.str() + (isChanged ? to.str() : "");
    }
    return result;
  }

  void readLine(StringRef whole) {
    const std::string text = withoutCalls(whole.split('#').first);
    const StringRef line = StringRef(text).trim();
    const auto [word, rest] = llvm::getToken(line, " \t(");
    if (inDefine_ || word == "define") {
      inDefine_ = word != "endef";
      return;
    }
    if (line.empty() || !build_.spend(line.size())) return;
    if (whole.starts_with("\t") && inRule_)
      return rules_.back().recipe.push_back({line.str(), site_});
    if (followChoice(word, rest.trim())) return;
    inRule_ = false;
    if (word == "include" || word == "-include" || word == "sinclude") {
      const std::string paths = expand(rest);
      for (const StringRef path : wordsOf(paths)) readFile(pathOf(path, site_.folder));
      return;
    }
    const std::size_t colon = findOutsideMentions(line, ':');
    const std::size_t sign = findOutsideMentions(line, '=');
    if (sign != StringRef::npos) {
      llvm::append_range(build_.loose, settingsOfFlags(marked(line.substr(sign + 1)), site_));
      // `debug: CFLAGS += -DDEBUG` is for one goal only.
      if (colon > sign || line.slice(colon, sign).ltrim(':').empty())
        assign(line.take_front(sign), line.substr(sign + 1).trim());
    } else if (colon != StringRef::npos) {
      rules_.push_back({line.take_front(colon).str(), line.substr(colon + 1).str(), site_});
      llvm::replace(rules_.back().needs, ':', ' ');
      inRule_ = true;
    }
  }

  static std::size_t findOutsideMentions(StringRef line, char sign) {
    for (std::size_t i = 0; i < line.size(); i += line[i] == '$' ? endOfMention(line.substr(i)) : 1)
      if (line[i] == sign) return i;
    return StringRef::npos;
  }

  /// Whether a test holds for a bare `make`, if it is of a switch that no makefile has set.
  ///   ifeq ($(USE_MPI), yes)
  Truth byDefault(StringRef word, StringRef test) const {
    const bool isComparison = word.ends_with("eq");
    StringRef name = test;
    if (isComparison) {
      const auto [left, right] = test.trim("()").split(',');
      name = left.trim();
      if (!test.starts_with("(") || right.trim().empty() || right.contains('$') ||
          !name.consume_front("$(") || !name.consume_back(")"))
        return Truth::Undecided;
    }
    if (!llvm::all_of(name, [](char each) { return llvm::isAlnum(each) || each == '_'; }) ||
        variables_.contains(name))
      return Truth::Undecided;
    return word.starts_with("ifn") ? Truth::Yes : Truth::No;
  }

  bool followChoice(StringRef word, StringRef rest) {
    if (llvm::is_contained({"ifeq", "ifneq", "ifdef", "ifndef"}, word)) {
      site_.arm = choices_.emplace_back(build_.arms, site_.arm).next(byDefault(word, rest));
    } else if (word == "else" && !choices_.empty()) {
      site_.arm = choices_.back().next(rest.empty() ? Truth::Yes : Truth::Undecided);
    } else if (word == "endif" && !choices_.empty()) {
      site_.arm = choices_.back().around();
      choices_.pop_back();
    } else {
      return false;
    }
    return true;
  }

  void assign(StringRef left, StringRef right) {
    const char kind = left.empty() ? ' ' : left.back();
    const auto words = wordsOf(left.rtrim(":+?!"));
    if (words.empty()) return;
    const std::string name = plain(expand(words.back()));
    const std::string old = variables_.contains(name) ? read(name).all : "";
    if (kind == '?' && !old.empty()) return;
    const std::string value = kind == '!'   ? unknown()
                              : kind == ':' ? expand(right)
                              : kind == '+' ? old + " " + right.str()
                                            : right.str();
    build_.spend(value.size());
    variables_[name].set(Value::of(value), site_.arm, build_.arms);
  }

  /// What `$<` and `$^` stand for, with `*` for the stem of a pattern or of a suffix rule.
  static std::string sourcesOf(StringRef goals, std::string needs) {
    if (goals = goals.trim(); goals.starts_with(".") && goals.consume_back(".o") && needs.empty())
      return "*" + goals.str();
    llvm::replace(needs, '%', '*');
    return needs;
  }

  void addCommand(const std::string &command, const std::string &needs) {
    Settings settings = settingsOfFlags(command, site_);
    const auto words = wordsOf(command);
    if (!words.empty() && words.front().ends_with("hipcc"))
      addSetting(settings, Setting::Kind::Language,
                 marked("hip", words.front().contains(Maybe) ? Maybe : onlyFor(Language::Cxx)),
                 site_);
    // A line with no flag, such as one of echo or cp, compiles nothing.
    if (llvm::none_of(words,
                      [](StringRef word) {
                        return llvm::is_contained({"-c", "-o", "-dc", "-ptx"},
                                                  StringRef(plain(word)));
                      }) &&
        settings.empty())
      return;
    if (!build_.spend(settings.size() * sizeof(Setting))) return;
    const std::size_t target = build_.addTarget(site_, std::move(settings));
    for (const StringRef word : words) build_.addSource(target, word, site_);
    if (llvm::any_of(std::array{"$<", "$^", "$+", "$?", "$*"},
                     [&](StringRef name) { return StringRef(command).contains(name); }))
      for (const StringRef word : wordsOf(needs)) build_.addSource(target, word, site_);
  }

  void addImplicitRule(const std::string &stem) {
    addCommand(expand("-c $(CPPFLAGS) $(CFLAGS) ") + stem + ".c", "");
    addCommand(expand("-c $(CPPFLAGS) $(CXXFLAGS) ") + stem + ".cpp " + stem + ".cc", "");
  }

  Build &build_;
  Site site_;
  Variables variables_;
  std::vector<Choice> choices_;
  std::vector<Rule> rules_;
  std::set<std::string> read_;
  unsigned depth_ = 0;
  bool inRule_ = false;
  bool inDefine_ = false;
};

} // namespace

void readMake(const std::string &path, Build &build) {
  Reader reader(build, parentPath(path));
  reader.readFile(path);
  reader.finish();
}

} // namespace hetcheck::build
