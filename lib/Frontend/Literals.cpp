#include "hetcheck/Frontend/Literals.h"

#include "Tokens.h"
#include "hetcheck/Frontend/Compilation.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <span>

namespace hetcheck {
namespace {

using llvm::StringRef;

/// Stands in an option for the part that the host computes.
constexpr char Computed = '%';

/// Between the quotes, with escapes as they are written.
std::optional<StringRef> contentsOf(StringRef token) {
  const bool isRaw = token.consume_front("R");
  if (!token.consume_front("\"") || !token.consume_back("\"")) return std::nullopt;
  if (!isRaw) return token;
  const std::size_t open = token.find('(');
  if (open == StringRef::npos || token.size() < 2 * (open + 1)) return std::nullopt;
  return token.drop_front(open + 1).drop_back(open + 1);
}

/// Takes the string that starts `tokens`, with the literals that are joined to it.
///   options << "-D T=To" << " -D N=" << count;
///   options = "-DN=" + std::to_string(count);
std::string takeString(Tokens &tokens) {
  const auto joins = [&] {
    return tokens.size() > 1 && (tokens[0].text == "<<" || tokens[0].text == "+");
  };
  std::string text;
  while (!tokens.empty()) {
    if (joins() && contentsOf(tokens[1].text)) tokens = tokens.subspan(1);
    const std::optional<StringRef> contents = contentsOf(tokens[0].text);
    if (!contents) break;
    text += *contents;
    tokens = tokens.subspan(1);
  }
  if (joins() || (!tokens.empty() && tokens[0].isWord)) text += Computed;
  return text;
}

void addMacro(StringRef definition, HostText &host) {
  const auto [name, value] = definition.split('=');
  if (name.empty() || llvm::isDigit(name.front()) ||
      !llvm::all_of(name, [](char byte) { return llvm::isAlnum(byte) || byte == '_'; }))
    return;
  // printf's and std::format's places, and quotes that the runtime would take apart.
  const bool isComputed =
      value.find_first_of("%{\\'") != StringRef::npos || value.count('(') != value.count(')');
  host.macros.push_back({name.str(), !definition.contains('=') ? "1"
                                     : isComputed              ? ""
                                                               : value.str()});
}

void addOptions(StringRef text, HostText &host) {
  llvm::SmallVector<StringRef> words;
  llvm::SplitString(text, words);
  for (std::size_t i = 0; i < words.size(); ++i) {
    StringRef word = words[i];
    const auto value = [&] { return word.empty() && i + 1 < words.size() ? words[++i] : word; };
    if (word.consume_front("-D"))
      addMacro(value(), host);
    else if (word.consume_front("-I"))
      host.folders.push_back(value().str());
    else if (word.consume_front("-cl-std="))
      host.standards.insert(word.contains(Computed) ? "" : word.upper());
  }
}

bool isInclude(Tokens tokens) {
  return tokens.size() > 2 && tokens[0].startsLine && tokens[0].text == "#" &&
         tokens[1].text == "include" && contentsOf(tokens[2].text);
}

void addKernelFile(StringRef path, HostText &host) {
  // A build step turns fill.cl into fill.cl.h.
  if (kindOfFile(path) == FileKind::Header && !isFragment(path)) path = path.rsplit('.').first;
  if (isOpenClFile(path) || isFragment(path)) host.kernelFiles.emplace(path);
}

} // namespace

std::optional<std::string> unwrapRawStrings(const std::string &text) {
  if (text.find("R\"") == std::string::npos) return std::nullopt;
  std::optional<std::string> result;
  for (const RawToken &token : tokenize(text)) {
    const auto contents = token.text.starts_with('R') ? contentsOf(token.text) : std::nullopt;
    if (!contents) continue;
    if (!result) {
      result = text;
      std::ranges::replace_if(*result, [](char byte) { return byte != '\n' && byte != '\r'; }, ' ');
    }
    result->replace(contents->data() - text.data(), contents->size(), *contents);
  }
  return result;
}

std::vector<std::pair<std::size_t, std::size_t>> findStrings(const std::string &text) {
  std::vector<std::pair<std::size_t, std::size_t>> strings;
  for (const RawToken &token : tokenize(text))
    if (const std::size_t begin = token.text.data() - text.data();
        StringRef(token.text).count('"') > 1)
      strings.emplace_back(begin, begin + token.text.size());
  return strings;
}

HostText readHost(const std::string &text) {
  HostText host;
  const std::vector<RawToken> all = tokenize(text);
  for (Tokens tokens(all); !tokens.empty();) {
    StringRef word = tokens[0].text;
    const StringRef before = tokens.data() == all.data() ? "" : std::prev(tokens.data())->text;
    if (isInclude(tokens)) {
      std::vector<std::string> run;
      for (; isInclude(tokens); tokens = tokens.subspan(3))
        addKernelFile(run.emplace_back(*contentsOf(tokens[2].text)), host);
      if (run.size() > 1 && llvm::is_contained({"{", "(", ",", "=", "+=", "return"}, before))
        host.joinedIncludes.push_back(std::move(run));
    } else if (const auto contents = contentsOf(word)) {
      addKernelFile(*contents, host);
      addOptions(takeString(tokens), host);
    } else {
      host.builds += word == "clBuildProgram" || word == "clCompileProgram" ||
                     (word == "build" && (before == "." || before == "->"));
      for (const StringRef suffix : {"_cl", "_cl_src", "_cl_source", "_oclsrc"})
        if (word.ends_with(suffix))
          host.kernelFiles.insert(word.drop_back(suffix.size()).str() + ".cl");
      tokens = tokens.subspan(1);
    }
  }
  return host;
}

} // namespace hetcheck
