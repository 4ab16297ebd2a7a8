#include "hetcheck/Frontend/Unread.h"

#include "Metadirectives.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <set>
#include <span>

namespace hetcheck {
namespace {

using llvm::StringRef;

struct Launcher {
  StringRef space;
  StringRef model;
  /// With spaces between, as is the next.
  StringRef functions;
  /// A call whose policy names one of these runs on the host, or inside another kernel.
  StringRef otherPolicies;
};

constexpr Launcher launchers[] = {
    {"Kokkos", "a launch that no path reaches, or that did not compile,",
     "parallel_for parallel_reduce parallel_scan",
     "TeamThreadRange ThreadVectorRange TeamVectorRange TeamThreadMDRange ThreadVectorMDRange "
     "TeamVectorMDRange"},
    {"RAJA", "RAJA",
     "forall forall_Icount kernel kernel_param kernel_resource kernel_param_resource launch",
     "seq_exec loop_exec simd_exec omp_parallel_for_exec"},
    {"thrust", "a call that no path reaches, or whose iterators or functors are not followed,",
     "for_each for_each_n transform transform_if transform_reduce transform_inclusive_scan "
     "transform_exclusive_scan generate generate_n tabulate copy_if remove_if remove_copy_if "
     "replace_if count_if find_if all_of any_of none_of partition stable_partition "
     "make_transform_iterator reduce reduce_by_key inner_product inclusive_scan exclusive_scan "
     "inclusive_scan_by_key exclusive_scan_by_key sort stable_sort sort_by_key stable_sort_by_key "
     "unique unique_by_key merge min_element max_element minmax_element adjacent_difference",
     "host seq"}};

/// Thrust's algorithms whose last argument is always a function object.
constexpr StringRef endInFunctor =
    "for_each for_each_n transform transform_if generate generate_n tabulate copy_if remove_if "
    "remove_copy_if count_if find_if all_of any_of none_of partition stable_partition "
    "make_transform_iterator";

/// How far the arguments of a call are looked at, in tokens.
constexpr std::size_t callLimit = 400;

bool isIn(StringRef word, StringRef words) {
  return llvm::is_contained(llvm::split(words, ' '), word);
}

StringRef at(Tokens tokens, std::size_t index) {
  return index < tokens.size() ? tokens[index].text : "";
}

/// Turns places in a text, which come in ascending order, into lines and columns.
class Listing {
public:
  explicit Listing(const std::string &text) : start_(text.data()), reached_(text.data()) {}

  /// `word` is a part of the text.
  void add(StringRef word, std::string name, StringRef model) {
    const char *place = word.begin();
    if (place < reached_) return;
    for (; reached_ < place; ++reached_) {
      if (*reached_ != '\n' && (*reached_ != '\r' || reached_[1] == '\n')) continue;
      ++line_;
      start_ = reached_ + 1;
    }
    kernels_.push_back({std::move(name), model, line_, static_cast<unsigned>(place - start_ + 1)});
  }
  std::vector<UnreadKernel> take() { return std::move(kernels_); }

private:
  const char *start_;
  const char *reached_;
  unsigned line_ = 1;
  std::vector<UnreadKernel> kernels_;
};

/// Follows the conditionals of a file, to know what `#if 0` removes.
class DeadCode {
public:
  void directive(StringRef name, StringRef condition) {
    if (depth_ == 0)
      depth_ = (name == "if" || name == "elif") && condition == "0";
    else if (name.starts_with("if"))
      ++depth_;
    else if (name == "endif" || (depth_ == 1 && name.starts_with("el") && condition != "0"))
      --depth_;
  }
  bool isDead() const { return depth_ > 0; }

private:
  unsigned depth_ = 0;
};

std::vector<RawToken> liveTokens(const std::string &text) {
  const std::vector<RawToken> all = tokenize(text);
  std::vector<RawToken> live;
  DeadCode dead;
  for (Tokens tokens(all); !tokens.empty(); tokens = tokens.subspan(1)) {
    if (tokens[0].startsLine && tokens[0].text == "#")
      dead.directive(at(tokens, 1), tokens.size() < 4 || tokens[3].startsLine ? at(tokens, 2) : "");
    if (!dead.isDead()) live.push_back(tokens[0]);
  }
  return live;
}

/// The arguments of the call whose name starts `tokens`. Template arguments join the first.
std::vector<Tokens> argumentsOf(Tokens tokens) {
  tokens = tokens.first(std::min(tokens.size(), callLimit));
  std::vector<Tokens> arguments;
  std::size_t start = 1;
  std::size_t end = 1;
  for (int depth = 0, angles = 0; end < tokens.size(); ++end) {
    const StringRef word = tokens[end].text;
    depth += isIn(word, "( [ {") - isIn(word, ") ] }");
    if (depth == 0 && isIn(word, ") ;")) break;
    if (depth != 1) continue;
    angles = std::max(0, angles + (word == "<") - (word == ">") - 2 * (word == ">>"));
    if (word != "," || angles > 0) continue;
    arguments.push_back(tokens.subspan(start, end - start));
    start = end + 1;
  }
  arguments.push_back(tokens.subspan(start, end - start));
  return arguments;
}

class Finder {
public:
  explicit Finder(const std::string &text) : all_(liveTokens(text)), listing_(text) {}

  std::vector<UnreadKernel> run() {
    std::string_view record;
    for (Tokens tokens(all_); !tokens.empty(); tokens = tokens.subspan(1)) {
      const StringRef word = tokens[0].text;
      if (word == "struct" || word == "class") record = at(tokens, 1);
      if (word == "operator" && at(tokens, 1) == "(") functors_.insert(record);
      if (word == "using" && at(tokens, 1) == "namespace") opened_.insert(at(tokens, 2));
      if (functors_.contains(word) && tokens.size() > 2 && tokens[1].isWord)
        functors_.insert(tokens[1].text);
      if (word == "metadirective") addVariants(tokens);
      for (const Launcher &launcher : launchers) addCall(launcher, tokens);
    }
    return listing_.take();
  }

private:
  ///   #pragma omp metadirective when(user = {condition(isLarge)} : target teams) default(parallel)
  void addVariants(Tokens line) {
    const Tokens chosen = variantForGpu(line);
    for (std::size_t i = 1; i < std::min(line.size(), callLimit) && !line[i].startsLine; ++i)
      if (line[i].text == "target" && &line[i] != chosen.data() && isIn(line[i - 1].text, ": (") &&
          !isIn(at(line, i + 1), "data enter exit update"))
        listing_.add(line[i].text, "omp metadirective", "a variant that was not chosen");
  }

  void addCall(const Launcher &launcher, Tokens tokens) {
    const StringRef place = tokens[0].text;
    if (at(tokens, 0) == launcher.space && at(tokens, 1) == "::") {
      tokens = tokens.subspan(2);
      if (isIn(at(tokens, 0), "expt Experimental") && at(tokens, 1) == "::")
        tokens = tokens.subspan(2);
    } else if (!opened_.contains(launcher.space) || tokens.data() == all_.data() ||
               isIn(std::prev(tokens.data())->text, ":: . -> void")) {
      return;
    }
    if (!isIn(at(tokens, 1), "( <") || !isIn(at(tokens, 0), launcher.functions)) return;
    const std::vector<Tokens> arguments = argumentsOf(tokens);
    const Tokens policy = arguments[0].first(std::min<std::size_t>(arguments[0].size(), 5));
    for (std::size_t i = 1; i < policy.size(); ++i)
      if (isIn(policy[i].text, launcher.otherPolicies) && at(policy, i + 1) != "." &&
          (at(policy, i - 1) == "::" || opened_.contains(launcher.space)))
        return;
    if (launcher.space == "thrust" && !hasOwnFunctor(tokens[0].text, arguments)) return;
    listing_.add(place, (launcher.space + "::" + tokens[0].text).str(), launcher.model);
  }

  /// An algorithm with the library's own function objects runs none of the project's code.
  ///   thrust::transform(a, end, b, out, thrust::plus<float>());
  bool hasOwnFunctor(StringRef algorithm, const std::vector<Tokens> &arguments) const {
    const bool namesOne = llvm::any_of(llvm::drop_begin(arguments), [&](Tokens argument) {
      return at(argument, 0) == "[" || functors_.contains(at(argument, 0));
    });
    const Tokens last = arguments.back();
    const bool isLibrarys =
        isIn(at(last, 0), "thrust std cuda ::") ||
        llvm::any_of(last, [](const RawToken &token) { return token.text == "_1"; });
    return namesOne || (isIn(algorithm, endInFunctor) && !isLibrarys);
  }

  std::vector<RawToken> all_;
  Listing listing_;
  /// The classes with a call operator so far, and the variables of these.
  std::set<std::string_view> functors_;
  /// The namespaces of using directives so far.
  std::set<std::string_view> opened_;
};

/// `line` is in lower case and starts after the `!$` of a directive.
void addFortranDirective(StringRef line, StringRef place, Listing &listing) {
  llvm::SmallVector<StringRef> words;
  llvm::SplitString(line, words, " \t(<&");
  words.resize(3);
  const std::string name = (words[0] + " " + words[1]).str();
  if (words[0] == "acc" && isIn(words[1], "parallel kernels serial"))
    listing.add(place, name, "OpenACC in Fortran");
  else if (name == "cuf kernel")
    listing.add(place, name, "CUDA Fortran");
  else if (name == "omp target" && !isIn(words[2], "data enter exit update"))
    listing.add(place, name, "OpenMP in Fortran");
}

} // namespace

std::vector<UnreadKernel> findUnreadKernels(const std::string &text) {
  const auto holds = [&](StringRef word) { return StringRef(text).contains(word); };
  const bool mayHaveOne =
      holds("metadirective") ||
      llvm::any_of(launchers, [&](const Launcher &launcher) { return holds(launcher.space); });
  return mayHaveOne ? Finder(text).run() : std::vector<UnreadKernel>();
}

std::vector<UnreadKernel> findFortranKernels(const std::string &text, bool isFixedForm) {
  Listing listing(text);
  DeadCode dead;
  for (StringRef rest = text; !rest.empty();) {
    const StringRef whole = rest.substr(0, rest.find_first_of("\r\n"));
    rest = rest.substr(whole.size() + 1);
    const StringRef written = whole.ltrim();
    const std::string lower = written.lower();
    StringRef line = lower;
    if (line.consume_front("#")) {
      const auto [name, condition] = llvm::getToken(line);
      dead.directive(name, condition.trim());
    }
    if (dead.isDead() || line.empty()) continue;
    if (line.front() == '!' || (isFixedForm && isIn(whole.take_front(), "c C *"))) {
      if (line.substr(1).starts_with("$"))
        addFortranDirective(line.drop_front(2), written, listing);
      continue;
    }
    // attributes(global) subroutine saxpy(x, y, a)
    const auto [prefix, name] = line.split('!').first.split("subroutine");
    if (prefix.contains("attributes") && prefix.contains("global") && !name.empty())
      listing.add(written,
                  written.substr(name.data() - lower.data())
                      .ltrim()
                      .take_while([](char byte) { return llvm::isAlnum(byte) || byte == '_'; })
                      .str(),
                  "CUDA Fortran");
  }
  return listing.take();
}

} // namespace hetcheck
