#include "hetcheck/Frontend/Scan.h"

#include "Tokens.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <span>

namespace hetcheck {
namespace {

std::string_view at(Tokens tokens, std::size_t index) {
  return index < tokens.size() ? tokens[index].text : std::string_view();
}

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return llvm::is_contained(words, word);
}

/// Vendors name their functions and types by a prefix and then a capital: cudaMalloc, clFinish.
bool hasApiPrefix(std::string_view word, std::string_view prefix) {
  return word.size() > prefix.size() + 2 && word.starts_with(prefix) &&
         llvm::isUpper(word[prefix.size()]);
}

/// A directive that a macro makes a pragma of. No expression starts with two such words.
///   #define PRAGMA(text) _Pragma(#text)
///   PRAGMA(omp target teams distribute)
Features featuresOfMacroArgument(Tokens words) {
  const std::string_view first = at(words, 0);
  const std::string_view second = at(words, 1);
  if ((first == "omp" && second == "target") ||
      (first == "target" && isOneOf(second, {"teams", "parallel", "enter", "update"})))
    return {Feature::OpenMpTarget};
  if (first == "acc" && isOneOf(second, {"parallel", "kernels", "serial", "enter", "update"}))
    return {Feature::OpenAcc};
  return {};
}

/// The features that the first of `tokens` shows.
Features featuresAt(Tokens tokens) {
  const std::string_view word = tokens.front().text;
  const std::string_view next = at(tokens, 1);
  if (word == "(") return featuresOfMacroArgument(tokens.subspan(1));
  if (!tokens.front().isWord) return word == "<=>" ? Features{Feature::Cxx20} : Features{};
  if (word == "__global__" || (next == "<<<" && word != "operator")) return {Feature::GpuKernel};
  if (isOneOf(word, {"__device__", "__shared__", "__syncthreads", "CUdeviceptr", "CUstream"}) ||
      hasApiPrefix(word, "cuda") || hasApiPrefix(word, "cuMem") || word.starts_with("cuMemcpy") ||
      word == "cuLaunchKernel")
    return {Feature::Cuda};
  if (hasApiPrefix(word, "hip") && next == "(") return {Feature::Hip};
  if (word == "sycl" && (next == "::" || next == ";")) return {Feature::Sycl};
  if (word == "celerity" && (next == "::" || next == ";")) return {Feature::Celerity};
  if (hasApiPrefix(word, "clEnqueue") || hasApiPrefix(word, "clCreate") ||
      isOneOf(word, {"clSetKernelArg", "cl_mem", "cl_command_queue"}) ||
      hasApiPrefix(word, "piEnqueue") || hasApiPrefix(word, "urEnqueue"))
    return {Feature::OpenClHost};
  if (word == "__kernel" || (word == "kernel" && next == "void")) return {Feature::OpenClKernel};
  if (word.starts_with("omp_target_") && next == "(") return {Feature::OpenMpTarget};
  if (word == "_Pragma" && at(tokens, 2).find("omp target") != std::string_view::npos)
    return {Feature::OpenMpTarget};
  if (word == "_Pragma" && at(tokens, 2).starts_with("\"acc ")) return {Feature::OpenAcc};
  if (word == "Kokkos" && (next == "::" || next == ";")) return {Feature::Kokkos};
  if (word == "__attribute__" && isOneOf(at(tokens, 3), {"stream", "stream_ref"}))
    return {Feature::OpenStream};
  if (isOneOf(word, {"consteval", "constinit", "co_await", "co_return"}) ||
      (word == "std" && next == "::" && isOneOf(at(tokens, 2), {"ranges", "views", "jthread"})) ||
      (word == "concept" && at(tokens, 2) == "=") || (word == "requires" && next != "="))
    return {Feature::Cxx20};
  return {};
}

/// `line` starts after `#pragma`.
Features featuresOfPragma(Tokens line) {
  if (at(line, 0) == "acc") return {Feature::OpenAcc};
  if (at(line, 0) != "omp") return {};
  if (at(line, 1) == "target" || at(line, 2) == "target") return {Feature::OpenMpTarget};
  if ((at(line, 1) == "metadirective" || at(line, 2) == "metadirective") &&
      llvm::any_of(line, [](const RawToken &token) { return token.text == "target"; }))
    return {Feature::OpenMpTarget};
  if (at(line, 1) == "tick") return {Feature::OpenStream};
  if (at(line, 1) != "task") return {Feature::OpenMp};
  for (std::size_t i = 2; i < line.size(); ++i)
    if (isOneOf(line[i].text, {"input", "output", "peek", "inout_reuse"}) && at(line, i + 1) == "(")
      return {Feature::OpenStream};
  return {Feature::OpenMp};
}

/// The macros that the condition on a directive's `line` wants, unless it negates any.
std::vector<std::string> wantedMacros(Tokens line) {
  constexpr std::size_t limit = 16;
  std::vector<std::string> names;
  if (!isOneOf(at(line, 1), {"if", "ifdef", "elif"})) return names;
  for (const RawToken &token : line.subspan(2)) {
    if (token.text == "!") return {};
    if (token.isWord && token.text != "defined" && names.size() < limit)
      names.emplace_back(token.text);
  }
  return names;
}

class Scanner {
public:
  SourceScan run(Tokens tokens) {
    while (!tokens.empty()) {
      if (tokens.front().startsLine && tokens.front().text == "#") {
        std::size_t end = 1;
        while (end < tokens.size() && !tokens[end].startsLine) ++end;
        directive(tokens.first(end), tokens.subspan(end));
        tokens = tokens.subspan(end);
        continue;
      }
      add(tokens.front().text == ">" && at(tokens, 1) == "<<<" ? Features{Feature::GpuKernel}
                                                               : featuresAt(tokens));
      sawCode_ = true;
      tokens = tokens.subspan(1);
    }
    return std::move(scan_);
  }

private:
  bool isConditional() const { return wanted_.size() > (inGuard_ ? 1U : 0U); }

  void add(Features features) {
    scan_.features.add(features);
    if (!isConditional()) scan_.definite.add(features);
  }

  void directive(Tokens line, Tokens rest) {
    const std::string_view name = at(line, 1);
    if (isOneOf(name, {"if", "ifdef", "ifndef"})) {
      const bool definesItsTest = at(rest, 1) == "define" && llvm::any_of(line, [&](auto &token) {
                                    return token.text == at(rest, 2);
                                  });
      const bool hasNoValue = rest.size() < 4 || rest[3].startsLine || rest[3].text == "1";
      wanted_.push_back(wantedMacros(line));
      if (wanted_.size() == 1) inGuard_ = !sawCode_ && definesItsTest && hasNoValue;
      // Around a lone #define, the same lines set a default.
      if (wanted_.size() == 1 && inGuard_ && at(rest, 4) != "endif" && at(rest, 5) != "endif")
        guard_ = at(rest, 2);
    } else if (name == "endif" && !wanted_.empty()) {
      wanted_.pop_back();
      if (wanted_.empty()) inGuard_ = false;
    } else if (name.starts_with("el") && !wanted_.empty()) {
      wanted_.back() = wantedMacros(line);
    } else if (name == "pragma") {
      add(featuresOfPragma(line.subspan(2)));
    } else if (name == "include" && line.size() > 2) {
      include(line.subspan(2));
    } else if ((name == "define" || name == "undef") && line.size() > 2) {
      if (line[2].text != guard_)
        scan_.directives.push_back(
            {Directive::Kind::Macro, std::string(line[2].text), isConditional()});
      // A macro's body may never be used, so it does not decide the language.
      for (std::size_t i = 3; i < line.size(); ++i) scan_.features.add(featuresAt(line.subspan(i)));
    }
  }

  static std::string spelling(Tokens tokens) {
    return {tokens.front().text.begin(), tokens.back().text.end()};
  }

  void include(Tokens operand) {
    const std::string text = spelling(operand);
    const bool angled = text.front() == '<';
    const std::size_t end = text.find(angled ? '>' : '"', 1);
    if ((!angled && text.front() != '"') || end == std::string::npos)
      return add({Feature::ComputedInclude});
    std::string name = text.substr(1, end - 1);
    add(featuresOfHeader(name));
    scan_.directives.push_back(
        {angled ? Directive::Kind::AngledInclude : Directive::Kind::QuotedInclude, std::move(name),
         isConditional(), wanted_.empty() ? std::vector<std::string>() : wanted_.back()});
  }

  SourceScan scan_;
  std::string_view guard_;
  /// For each #if that is open.
  std::vector<std::vector<std::string>> wanted_;
  bool inGuard_ = false;
  bool sawCode_ = false;
};

} // namespace

SourceScan scanTokens(Tokens tokens) { return Scanner().run(tokens); }
SourceScan scanSource(const std::string &text) { return scanTokens(tokenize(text)); }

Features featuresOfHeader(std::string_view name) {
  if (isOneOf(name, {"cuda.h", "cuda_runtime.h", "cuda_runtime_api.h", "cooperative_groups.h",
                     "cudnn.h", "nccl.h", "cublas_v2.h", "cublasLt.h", "cufft.h", "cusparse.h"}) ||
      name.starts_with("cub/") || name.starts_with("thrust/"))
    return {Feature::Cuda};
  if (name.starts_with("hip/") || name.starts_with("hipblas") || name.starts_with("hipfft") ||
      name.starts_with("rocblas/") || name.starts_with("rccl/"))
    return {Feature::Hip};
  if (name.starts_with("sycl/") || isOneOf(name, {"CL/sycl.hpp", "SYCL/sycl.hpp", "sycl.hpp"}))
    return {Feature::Sycl};
  if (name == "openacc.h") return {Feature::OpenAcc};
  if (llvm::any_of(
          std::array{"Kokkos_", "KokkosBlas", "KokkosGraph", "KokkosKernels", "KokkosSparse"},
          [&](std::string_view start) { return name.starts_with(start); }))
    return {Feature::Kokkos};
  if (isOneOf(name, {"celerity.h", "celerity/celerity.h"})) return {Feature::Celerity};
  if (name.starts_with("CL/") || name.starts_with("OpenCL/")) return {Feature::OpenClHost};
  if (isOneOf(name, {"span", "concepts", "ranges", "bit", "numbers", "format", "compare",
                     "source_location", "barrier", "latch", "semaphore", "coroutine"}))
    return {Feature::Cxx20};
  return {};
}

} // namespace hetcheck
