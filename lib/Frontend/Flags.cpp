#include "hetcheck/Frontend/Flags.h"

#include "hetcheck/Frontend/Paths.h"
#include "hetcheck/Frontend/SourceText.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/StringSaver.h>

#include <deque>

namespace hetcheck {
namespace {

using llvm::StringRef;

enum class Meaning : std::uint8_t {
  Drop,
  Define,
  Undefine,
  QuotedFolder,
  Folder,
  SystemFolder,
  AfterFolder,
  ForcedInclude,
  RelocatableCode,
  Language,
  Standard,
  Architecture,
  DefaultStream,
  HostFlags,
  OptionsFile,
  Root,
};

/// A flag with a value, written `name value`, `name=value` or, if `joins`, `namevalue`.
struct ValueFlag {
  StringRef name;
  Meaning meaning;
  bool joins = false;
};

/// The first match wins. Flags are listed as Drop only where their value could pass for a flag.
constexpr ValueFlag valueFlags[] = {
    {"-D", Meaning::Define, true},
    {"--define-macro", Meaning::Define},
    {"-U", Meaning::Undefine, true},
    {"--undefine-macro", Meaning::Undefine},
    {"-I", Meaning::Folder, true},
    {"--include-path", Meaning::Folder},
    {"--include-directory", Meaning::Folder},
    {"-iquote", Meaning::QuotedFolder, true},
    {"-isystem", Meaning::SystemFolder, true},
    {"--system-include", Meaning::SystemFolder},
    {"-idirafter", Meaning::AfterFolder, true},
    {"-include", Meaning::ForcedInclude},
    {"--include", Meaning::ForcedInclude},
    {"--pre-include", Meaning::ForcedInclude},
    {"-imacros", Meaning::ForcedInclude},
    {"-rdc", Meaning::RelocatableCode},
    {"--relocatable-device-code", Meaning::RelocatableCode},
    {"-x", Meaning::Language, true},
    {"--x", Meaning::Language},
    {"-std", Meaning::Standard},
    {"--std", Meaning::Standard},
    {"-cl-std", Meaning::Standard},
    {"-arch", Meaning::Architecture},
    {"--gpu-architecture", Meaning::Architecture},
    {"-gencode", Meaning::Architecture},
    {"--generate-code", Meaning::Architecture},
    {"--cuda-gpu-arch", Meaning::Architecture},
    {"--offload-arch", Meaning::Architecture},
    {"--amdgpu-target", Meaning::Architecture},
    {"-default-stream", Meaning::DefaultStream},
    {"--default-stream", Meaning::DefaultStream},
    {"-fgpu-default-stream", Meaning::DefaultStream},
    {"-Xcompiler", Meaning::HostFlags},
    {"--compiler-options", Meaning::HostFlags},
    {"--options-file", Meaning::OptionsFile},
    {"-optf", Meaning::OptionsFile},
    {"--sysroot", Meaning::Root},
    {"--gcc-toolchain", Meaning::Root},
    {"--gcc-install-dir", Meaning::Root},
    {"-o", Meaning::Drop},
    {"-Xptxas", Meaning::Drop},
    {"--ptxas-options", Meaning::Drop},
    {"-Xcudafe", Meaning::Drop},
    {"-Xlinker", Meaning::Drop},
    {"-Xnvlink", Meaning::Drop},
    {"-Xfatbin", Meaning::Drop},
    {"-Xassembler", Meaning::Drop},
    {"-Xsycl-target-backend", Meaning::Drop},
    {"-mllvm", Meaning::Drop},
};

/// Flags that only stand for a macro.
constexpr std::pair<StringRef, StringRef> macroFlags[] = {
    {"extended-lambda", "__CUDACC_EXTENDED_LAMBDA__"},
    {"expt-extended-lambda", "__CUDACC_EXTENDED_LAMBDA__"},
    {"expt-relaxed-constexpr", "__CUDACC_RELAXED_CONSTEXPR__"},

    {"dc", "__CUDACC_RDC__"},
};

constexpr StringRef verbatimFlags[] = {
    "-fms-extensions",
    "-fdeclspec",
    "-fsigned-char",
    "-funsigned-char",
    "-fshort-enums",
    "-fshort-wchar",
    "-fno-char8_t",
    "-fno-operator-names",
    "-fblocks",
    "-pthread",
    "-stdlib=libc++",
    "-fgnu89-inline",
    "-fno-access-control",
    "-fwrapv",
    "-fopenmp-force-usm",
};

bool isIdentifier(StringRef word) {
  return !word.empty() && !llvm::isDigit(word.front()) &&
         llvm::all_of(word, [](char byte) { return llvm::isAlnum(byte) || byte == '_'; });
}

/// nvcc takes a list where other compilers take one macro. With no compiler in sight it is a list
/// only if it would be a strange macro.
///   -DTILE=256,PAD=1      two macros
///   -DLIST=1,2 -DF=f(a,b) one each
llvm::SmallVector<StringRef> splitMacros(StringRef value, std::optional<bool> isForNvcc) {
  llvm::SmallVector<StringRef> macros;
  value.split(macros, ',');
  const bool isList = llvm::all_of(macros, [&](StringRef macro) {
    return isIdentifier(macro.split('=').first) && macro.count('(') == macro.count(')') &&
           macro.count('"') % 2 == 0 && !macro.ends_with("\\") &&
           isForNvcc.value_or(macro.contains('=') || !macros.front().contains('='));
  });
  return isList ? macros : llvm::SmallVector<StringRef>{value};
}

/// Option files may name each other, in a circle too.
constexpr unsigned optionFileLimit = 64;

class Translator {
public:
  Translator(Flags &flags, std::string_view directory) : flags_(flags), directory_(directory) {}

  void run(std::vector<std::string> words) {
    pushFront(std::move(words));
    while (!words_.empty()) translate(next());
  }

private:
  void pushFront(std::vector<std::string> words) {
    std::erase(words, "-Xclang");
    words_.insert(words_.begin(), words.begin(), words.end());
  }

  std::string next() {
    if (words_.empty()) return {};
    std::string word = std::move(words_.front());
    words_.pop_front();
    return word;
  }

  void translate(StringRef word) {
    if (word.consume_front("@")) return expand(word);
    if (!word.starts_with("-")) return;
    if (word.ends_with("wavefrontsize64")) flags_.hasWideWavefronts = !word.starts_with("-mno-");
    if (llvm::is_contained({"-default-device", "--device-as-default-execution-space"}, word))
      flags_.isForNvrtc = true;
    if (unifiesMemory(word)) word = unifiedMemoryFlag;
    if (llvm::is_contained(verbatimFlags, word)) return flags_.verbatim.push_back(word.str());
    if (llvm::is_contained({"-fopenmp", "-fiopenmp", "-qopenmp", "-mp"}, word.split('=').first))
      flags_.openMp = true;
    for (const auto &[name, macro] : macroFlags)
      if (word.ltrim('-') == name) return flags_.macros.push_back("-D" + macro.str());
    for (const ValueFlag &flag : valueFlags) {
      StringRef value = word;
      if (!value.consume_front(flag.name)) continue;
      if (value.empty()) return apply(flag, next());
      if (value.consume_front("=") || flag.joins) return apply(flag, value);
    }
  }

  void apply(const ValueFlag &flag, StringRef value) {
    using Kind = IncludeFolder::Kind;
    if (value.empty()) return;
    switch (flag.meaning) {
    case Meaning::Drop: return;
    case Meaning::Define: return addMacros("-D", flag, value);
    case Meaning::Undefine: return addMacros("-U", flag, value);
    case Meaning::QuotedFolder: return addFolders(Kind::Quoted, value);
    case Meaning::Folder: return addFolders(Kind::Angled, value);
    case Meaning::SystemFolder: return addFolders(Kind::System, value);
    case Meaning::AfterFolder: return addFolders(Kind::After, value);
    case Meaning::ForcedInclude: return addForcedIncludes(value);
    case Meaning::RelocatableCode:
      if (value == "true") flags_.macros.emplace_back("-D__CUDACC_RDC__");
      return;
    case Meaning::Language: return setLanguage(value);
    case Meaning::Standard: return setStandard(value);
    case Meaning::Architecture: return addArchitecture(value);
    case Meaning::DefaultStream:
      if (value != "per-thread") return;
      flags_.macros.emplace_back("-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
      flags_.macros.emplace_back("-DHIP_API_PER_THREAD_DEFAULT_STREAM=1");
      return;
    case Meaning::HostFlags: {
      std::string line = value.trim('"').str();
      llvm::replace(line, ',', ' ');
      return pushFront(splitWords(line));
    }
    case Meaning::OptionsFile:
      for (const StringRef file : llvm::split(value, ',')) expand(file);
      return;
    case Meaning::Root: return flags_.verbatim.push_back(flag.name.str() + "=" + path(value));
    }
  }

  std::string path(StringRef name) const { return canonicalPath(joinPath(directory_, name)); }

  void expand(StringRef file) {
    if (++optionFiles_ > optionFileLimit) return;
    // A database outlives its build folder. The headers that then go missing are reported.
    if (auto text = llvm::expectedToOptional(readText(path(file)))) pushFront(splitWords(*text));
  }

  void addMacros(const char *prefix, const ValueFlag &flag, StringRef value) {
    std::optional<bool> isForNvcc;
    if (!flags_.compiler.empty()) isForNvcc = StringRef(flags_.compiler).contains("nvcc");
    if (flag.name.starts_with("--")) isForNvcc = true;
    for (const StringRef macro : splitMacros(value, isForNvcc))
      flags_.macros.push_back(prefix + macro.str());
  }

  /// nvcc takes lists, with commas.
  void addFolders(IncludeFolder::Kind kind, StringRef value) {
    if (llvm::sys::fs::exists(path(value))) return flags_.folders.push_back({kind, path(value)});
    for (const StringRef folder : llvm::split(value, ','))
      if (!folder.empty()) flags_.folders.push_back({kind, path(folder)});
  }

  void addForcedIncludes(StringRef value) {
    if (llvm::sys::fs::exists(path(value))) return flags_.forcedIncludes.push_back(path(value));
    for (const StringRef file : llvm::split(value, ','))
      flags_.forcedIncludes.push_back(llvm::sys::fs::exists(path(file)) ? path(file) : file.str());
  }

  /// Leaves icpx's -xHost and its like alone.
  void setLanguage(StringRef name) {
    name.consume_back("-header");
    flags_.language = llvm::StringSwitch<std::optional<Language>>(name)
                          .Case("c", Language::C)
                          .Case("c++", Language::Cxx)
                          .Cases({"cu", "cuda"}, Language::Cuda)
                          .Case("hip", Language::Hip)
                          .Case("cl", Language::OpenCl)
                          .Default(flags_.language);
  }

  void setStandard(StringRef name) {
    if (name.starts_with_insensitive("cl"))
      flags_.openClStandard = name.upper();
    else
      (name.contains("++") ? flags_.cxxStandard : flags_.cStandard) = name;
  }

  /// Of several NVIDIA architectures the newest wins: it sees the most code.
  void addArchitecture(StringRef value) {
    const auto numberAfter = [](StringRef text, StringRef prefix) {
      unsigned number = 0;
      text.split(prefix).second.consumeInteger(10, number);
      return number;
    };
    if (value.starts_with("gfx")) flags_.hipArchitecture = value.take_while(llvm::isAlnum);
    const unsigned number = std::max(numberAfter(value, "sm_"), numberAfter(value, "compute_"));
    const std::string name = std::to_string(number);
    // `sm_90a` has instructions that `sm_90` and later ones lack.
    const bool isSpecific = value.contains("_" + name + "a");
    if (number + isSpecific <= newestArchitecture_) return;
    newestArchitecture_ = number;
    flags_.cudaArchitecture = "sm_" + name + (isSpecific ? "a" : "");
  }

  Flags &flags_;
  std::string_view directory_;
  std::deque<std::string> words_;
  unsigned optionFiles_ = 0;
  unsigned newestArchitecture_ = 0;
};

} // namespace

void Flags::add(std::vector<std::string> words, std::string_view directory) {
  Translator(*this, directory).run(std::move(words));
}

bool unifiesMemory(std::string_view flag) {
  StringRef word = flag;
  if (!word.consume_front("-gpu=") && !word.consume_front("-ta=")) return flag == unifiedMemoryFlag;
  llvm::SmallVector<StringRef> parts;
  llvm::SplitString(word, parts, ",:");
  return llvm::is_contained(parts, "managed") || llvm::is_contained(parts, "unified");
}

std::vector<std::string> splitWords(std::string_view line) {
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  llvm::SmallVector<const char *> words;
  llvm::cl::TokenizeGNUCommandLine(line, saver, words);
  return {words.begin(), words.end()};
}

} // namespace hetcheck
