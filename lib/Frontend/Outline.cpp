#include "hetcheck/Frontend/Outline.h"

#include "Tokens.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>

namespace hetcheck {
namespace {

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return llvm::is_contained(words, word);
}

int nestingOf(std::string_view text) {
  if (text.size() != 1) return 0;
  return isOneOf(text, {"(", "[", "{"}) ? 1 : isOneOf(text, {")", "]", "}"}) ? -1 : 0;
}

/// The position of the bracket that closes the one at `open`, or else the last one.
std::size_t closerOf(Tokens tokens, std::size_t open) {
  int depth = 0;
  for (std::size_t at = open; at < tokens.size(); ++at) {
    depth += nestingOf(tokens[at].text);
    if (depth == 0) return at;
  }
  return tokens.size() - 1;
}

void sortOnce(std::vector<Word> &words) {
  llvm::sort(words);
  words.erase(llvm::unique(words), words.end());
}

std::vector<Word> wordsIn(Tokens tokens) {
  std::vector<Word> words;
  for (const RawToken &token : tokens) {
    if (token.isWord)
      words.push_back(wordOf(token.text));
    else if (token.text.size() > 2 && token.text.starts_with('"'))
      words.push_back(
          wordOf(llvm::sys::path::filename(token.text.substr(1, token.text.size() - 2))));
  }
  sortOnce(words);
  return words;
}

/// A declaration without what stands in brackets, of which the opening ones remain, and without the
/// parameters and arguments of templates.
std::vector<RawToken> skeletonOf(Tokens head) {
  std::vector<RawToken> skeleton;
  int angles = 0;
  for (std::size_t at = 0; at < head.size(); ++at) {
    const RawToken &token = head[at];
    if (token.text == "<" && at > 0 && head[at - 1].isWord && head[at - 1].text != "operator") {
      ++angles;
    } else if (angles > 0) {
      if (token.text.starts_with('>') && !token.text.ends_with('='))
        angles = std::max(angles - static_cast<int>(token.text.size()), 0);
    } else if (skeleton.empty() || skeleton.back().text != "operator" || token.text == "(") {
      skeleton.push_back(token);
    }
    if (nestingOf(token.text) > 0) at = closerOf(head, at);
  }
  return skeleton;
}

bool has(Tokens tokens, std::initializer_list<std::string_view> words) {
  return llvm::any_of(tokens, [&](const RawToken &token) { return isOneOf(token.text, words); });
}

Tokens before(Tokens tokens, std::initializer_list<std::string_view> words) {
  return {tokens.begin(),
          llvm::find_if(tokens, [&](const RawToken &token) { return isOneOf(token.text, words); })};
}

class Outliner {
public:
  Outline run(Tokens all) {
    const std::vector<RawToken> code = withoutDirectives(all);
    const Tokens tokens = code;
    for (std::size_t start = 0, at = 0; at < tokens.size(); ++at) {
      const std::string_view text = tokens[at].text;
      const Tokens head = tokens.subspan(start, at - start);
      if (text == ";") {
        addDeclaration(head);
      } else if (text == "}") {
        if (!scopes_.empty()) scopes_.pop_back();
      } else if (text != "{" || !opensScope(head)) {
        if (nestingOf(text) > 0) at = closerOf(tokens, at);
        if (text != "{" || !addFunction(head, tokens.subspan(start, at - start))) continue;
      }
      start = at + 1;
    }
    sortOnce(outline_.declared);
    sortOnce(outline_.included);
    return std::move(outline_);
  }

private:
  struct Scope {
    std::vector<std::string> names;
    bool isClass = false, isAnonymous = false;
  };

  /// Keeps every arm of an #if, unless one leaves a bracket open that the next would open again.
  std::vector<RawToken> withoutDirectives(Tokens tokens) {
    struct Conditional {
      int depth;
      bool isSkipped, isSettled;
    };
    std::vector<Conditional> open;
    std::vector<RawToken> code;
    int depth = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      const bool isSkipped = llvm::any_of(open, std::mem_fn(&Conditional::isSkipped));
      if (!tokens[at].startsLine || tokens[at].text != "#") {
        if (isSkipped) continue;
        depth += nestingOf(tokens[at].text);
        code.push_back(tokens[at]);
        continue;
      }
      const std::size_t first = at;
      while (at + 1 < tokens.size() && !tokens[at + 1].startsLine) ++at;
      const Tokens line = tokens.subspan(first, at + 1 - first);
      const std::string_view name = line.size() > 1 ? line[1].text : "";
      if (name == "include" || name == "define") addIncluded(line);
      if (name.starts_with("if")) {
        open.push_back({depth, line.size() == 3 && line[2].text == "0", false});
      } else if (name.starts_with("el") && !open.empty()) {
        open.back().isSkipped = open.back().isSettled |= depth != open.back().depth;
      } else if (name == "endif" && !open.empty()) {
        open.pop_back();
      } else if (name == "define" && line.size() > 3 && !isSkipped) {
        outline_.definitions.push_back(
            {{.name = std::string(line[2].text)}, false, wordsIn(line.subspan(3))});
      }
    }
    return code;
  }

  /// A name in angle brackets comes in pieces, so the text between the tokens is taken.
  void addIncluded(Tokens line) {
    const llvm::StringRef text =
        std::string_view(line.front().text.begin(), line.back().text.end());
    for (std::size_t at = text.find_first_of("\">"); at != llvm::StringRef::npos;
         at = text.find_first_of("\">", at + 1))
      if (const llvm::StringRef name = text.slice(text.find_last_of("\"</", at) + 1, at);
          name.contains('.'))
        outline_.included.push_back(wordOf(name));
  }

  bool opensScope(Tokens head) {
    const std::vector<RawToken> skeleton = skeletonOf(head);
    if (skeleton.empty() || has(skeleton, {"=", "enum"})) return false;
    Scope scope;
    if (const std::size_t keyword = before(skeleton, {"namespace"}).size();
        keyword < skeleton.size()) {
      for (const RawToken &token : Tokens(skeleton).subspan(keyword + 1))
        if (token.isWord) scope.names.emplace_back(token.text);
      scope.isAnonymous = scope.names.empty();
    } else if (!skeleton.back().text.starts_with('"')) {
      const std::size_t key = before(skeleton, {"class", "struct", "union"}).size();
      const Tokens named = before(Tokens(skeleton).subspan(key), {":", "final"});
      if (named.empty() || !named.back().isWord ||
          isOneOf(named.back().text, {"const", "noexcept", "override"}))
        return false;
      scope = {{std::string(named.back().text)}, true};
      outline_.declared.push_back(wordOf(named.back().text));
    }
    scopes_.push_back(std::move(scope));
    return true;
  }

  /// `skeleton[last]` is the name, and its qualifiers come before it.
  void define(Tokens skeleton, std::size_t last, std::vector<Word> uses) {
    Definition &definition = outline_.definitions.emplace_back();
    definition.name.name = skeleton[last].text;
    std::vector<std::string> &scopes = definition.name.scopes;
    std::size_t at = last - (last > 0 && skeleton[last - 1].text == "~");
    for (; at >= 2 && skeleton[at - 1].text == "::" && skeleton[at - 2].isWord; at -= 2)
      scopes.emplace(scopes.begin(), skeleton[at - 2].text);
    definition.isExternal = !has(skeleton, {"static"});
    for (const Scope &scope : llvm::reverse(scopes_)) {
      scopes.insert(scopes.begin(), scope.names.begin(), scope.names.end());
      definition.isExternal &= !scope.isClass && !scope.isAnonymous;
    }
    definition.uses = std::move(uses);
    outline_.hasMain |= scopes.empty() && definition.name.name == "main";
  }

  /// Macros and attributes look like a function's name, so there may be several.
  static std::vector<std::size_t> functionNamesIn(Tokens skeleton) {
    std::vector<std::size_t> names;
    for (std::size_t at = 0; at + 1 < skeleton.size(); ++at) {
      if (skeleton[at].text == ":" && !names.empty()) break;
      if (skeleton[at].isWord && skeleton[at + 1].text == "(" &&
          !skeleton[at].text.starts_with("__"))
        names.push_back(at);
    }
    return names;
  }

  /// False if the braces after `head` hold an initialiser. `whole` includes them.
  bool addFunction(Tokens head, Tokens whole) {
    const std::vector<RawToken> skeleton = skeletonOf(head);
    const std::vector<std::size_t> names = functionNamesIn(skeleton);
    if (names.empty() || has(skeleton, {"=", "enum"}) ||
        (skeleton.back().isWord && has(Tokens(skeleton).subspan(names.back()), {":"})))
      return false;
    for (const std::size_t name : names) define(skeleton, name, wordsIn(whole));
    return true;
  }

  void addDeclaration(Tokens head) {
    const std::vector<RawToken> all = skeletonOf(head);
    if (all.size() < 2 || has(all, {"typedef", "using", "friend", "enum"})) return;
    const Tokens skeleton = before(all, {"="});
    const bool instantiates = head[0].text == "template" && head[1].text != "<";
    const std::vector<std::size_t> functions = functionNamesIn(skeleton);
    for (const std::size_t name : functions) {
      outline_.declared.push_back(wordOf(skeleton[name].text));
      if (instantiates || has(all, {"default"})) define(skeleton, name, {});
    }
    const bool isMember = !scopes_.empty() && scopes_.back().isClass;
    if (!functions.empty() || isMember) return;
    bool isInInitialiser = false;
    for (std::size_t at = 1; at < all.size(); ++at) {
      const std::string_view text = all[at].text;
      isInInitialiser = text == "=" || (isInInitialiser && text != ",");
      if (isInInitialiser || !all[at].isWord ||
          (at + 1 < all.size() && !isOneOf(all[at + 1].text, {"=", ",", "[", "{"})))
        continue;
      const bool onlyDeclares = (has(all, {"extern"}) && !has(all, {"="})) ||
                                (!instantiates && isOneOf(all[at - 1].text, {"class", "struct"}));
      // A source with a variable of its own has no use for its namesakes elsewhere.
      if (onlyDeclares || instantiates) outline_.declared.push_back(wordOf(text));
      if (!onlyDeclares) define(all, at, wordsIn(head));
    }
  }

  Outline outline_;
  std::vector<Scope> scopes_;
};

} // namespace

Word wordOf(std::string_view text) { return llvm::xxh3_64bits(text); }

bool Outline::declares(Word name) const { return llvm::binary_search(declared, name); }

Outline outlineOf(const std::string &text) {
  const std::vector<RawToken> tokens = tokenize(text);
  Outline outline = Outliner().run(tokens);
  const Features features = scanTokens(tokens).features;
  outline.isHeterogeneous = features.isHeterogeneous();
  outline.isOpenClHost = features.has(Feature::OpenClHost);
  outline.loadsKernels = has(tokens, {"cuModuleGetFunction", "hipModuleGetFunction"});
  return outline;
}

} // namespace hetcheck
