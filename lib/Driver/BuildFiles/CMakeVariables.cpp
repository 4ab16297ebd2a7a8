#include "CMakeVariables.h"

#include "hetcheck/Frontend/Paths.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace hetcheck::build {
namespace {

using llvm::StringRef;
using Words = llvm::ArrayRef<std::string>;

Words after(Words words, std::size_t count) {
  return words.drop_front(std::min(count, words.size()));
}

template <class Change> std::string changeEach(StringRef list, const Change &change) {
  std::vector<std::string> items;
  for (const StringRef item : llvm::split(list, ';'))
    if (!item.empty()) items.push_back(change(item));
  return llvm::join(items, ";");
}

} // namespace

const Variable *CMakeVariables::find(StringRef name, std::size_t scopes) const {
  while (scopes-- > 0)
    if (const auto found = scopes_[scopes].variables.find(name);
        found != scopes_[scopes].variables.end())
      return &found->second;
  return nullptr;
}

Value CMakeVariables::read(StringRef name) const {
  const Variable *variable = find(name, scopes_.size());
  return variable ? build_.valueOf(*variable, site_.arm) : Value::of(unknown());
}

void CMakeVariables::setIn(std::size_t scopes, StringRef name, const Value &value) {
  while (scopes_[scopes - 1].isMacro) --scopes;
  const Variable *outer = find(name, scopes);
  Variables &variables = scopes_[scopes - 1].variables;
  if (outer && !variables.contains(name) && build_.spend(outer->size())) variables[name] = *outer;
  variables[name].set(value, site_.arm, build_.arms);
}

void CMakeVariables::set(StringRef name, const Value &value) { setIn(scopes_.size(), name, value); }

void CMakeVariables::bind(StringRef name, const std::string &text) {
  scopes_.back().variables[name].set(Value::of(text), 0, build_.arms);
}

void CMakeVariables::setDefault(StringRef name, const Value &value, bool isForced) {
  if (isForced || read(name).all == unknown()) setIn(1, name, value);
}

void CMakeVariables::assign(Words usual, Words all) {
  const auto valueOf = [](Words words) {
    return llvm::join(after(words, 1).take_until([](const std::string &word) {
      return word == "CACHE" || word == "PARENT_SCOPE";
    }),
                      ";");
  };
  const std::string name = plain(all.front());
  const Value value{valueOf(usual), valueOf(all)};
  if (llvm::is_contained(all, "CACHE"))
    return setDefault(name, value, all.back() == "FORCE" || llvm::is_contained(all, "INTERNAL"));
  std::size_t scopes = scopes_.size();
  while (scopes_[scopes - 1].isMacro) --scopes;
  if (all.back() != "PARENT_SCOPE")
    setIn(scopes, name, value);
  else if (scopes > 1)
    setIn(scopes - 1, name, value);
}

/// The forms of `list`, `string`, `file` and their like that make flags and lists of sources.
bool CMakeVariables::change(StringRef command, Words usual, Words all) {
  if (all.size() < 2) return false;
  const std::string form = command.str() + " " + all[0];
  const std::string name = plain(all[1]);
  const Value old = read(name);
  if (form == "list APPEND" || form == "list PREPEND" || form == "string APPEND") {
    const char *joint = command == "list" ? ";" : "";
    const auto add = [&](const std::string &start, Words words) {
      const std::string more = llvm::join(after(words, 2), joint);
      return start.empty()            ? more
             : form == "list PREPEND" ? more + joint + start
                                      : start + joint + more;
    };
    set(name, {add(old.usual, usual), add(old.all, all)});
  } else if (form == "list TRANSFORM" && all.size() == 4 && all[2] == "PREPEND") {
    const auto add = [&](StringRef item) { return all[3] + item.str(); };
    const bool fits = (llvm::count(old.all, ';') + 1) * all[3].size() <= valueSizeLimit;
    set(name, fits ? Value::of(changeEach(old.all, add)) : Value::of(unknown()));
  } else if (form == "list REMOVE_ITEM" || form == "list FILTER") {
    set(name, {unknown(), marked(old.all)});
  } else if (form == "file GLOB" || form == "file GLOB_RECURSE") {
    set(name, {unknown(), changeEach(llvm::join(after(all, 2), ";"), [&](StringRef pattern) {
                 const std::string path = pathOf(pattern, site_.folder);
                 if (!pattern.contains('.') && !pattern.contains('*')) return unknown();
                 return all[0] == "GLOB"
                            ? path
                            : parentPath(path) + "/**/" + llvm::sys::path::filename(path).str();
               })});
  } else if (command == "aux_source_directory") {
    set(name, {unknown(), old.all + ";" + pathOf(all[0] + "/*", site_.folder)});
  } else if (command == "get_filename_component" && all.size() == 3) {
    const std::string path = pathOf(all[1], site_.folder);
    const StringRef part = all[2];
    set(plain(all[0]),
        Value::of(path.empty() || !isKnown(path)             ? unknown()
                  : part == "ABSOLUTE" || part == "REALPATH" ? path
                  : part == "DIRECTORY" || part == "PATH"    ? parentPath(all[1])
                  : part == "NAME"                           ? llvm::sys::path::filename(path).str()
                  : part == "NAME_WE" ? llvm::sys::path::filename(path).split('.').first.str()
                                      : unknown()));
  } else {
    return form == "list REMOVE_DUPLICATES" || form == "list SORT";
  }
  return true;
}

void CMakeVariables::run(StringRef command, Words usual, Words all) {
  if (all.empty() || command == "message" || command == "mark_as_advanced" ||
      command == "add_feature_info")
    return;
  if (command == "set" || command == "unset") return assign(usual, all);
  if (command == "option") {
    const std::string value = usual.size() > 2 ? usual[2] : "OFF";
    return setDefault(plain(all[0]), Value::of(value));
  }
  if (change(command, usual, all)) return;
  // These only read the list that they are given first.
  const bool readsFirst =
      command == "list" && llvm::is_contained({"GET", "LENGTH", "FIND", "JOIN"}, StringRef(all[0]));
  for (const std::string &word : after(all, readsFirst ? 2 : 0))
    if (const std::string name = plain(word); find(name, scopes_.size()))
      set(name, {unknown(), marked(read(name).all) + ";" + Maybe + Unknown});
}

} // namespace hetcheck::build
