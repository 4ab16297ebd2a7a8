#include "Sources.h"

#include "OpenClC/OpenClC.h"
#include "hetcheck/Frontend/OtherFiles.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DynamicRecursiveASTVisitor.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

namespace hetcheck::opencl {
using namespace clang;
namespace {

constexpr const char *NeedsMore = "it needs build options or more text, which are not known";

struct Options {
  std::string known;
  /// Whether the rest may define macros.
  bool mayDefineMore = false;
};

Options readOptions(StringRef text) {
  Options options;
  for (const StringRef word : llvm::split(text, ' ')) {
    if (word.contains(Text::Hole))
      options.mayDefineMore |= !word.starts_with("-cl-") && !word.starts_with("-I");
    else
      options.known += (word + " ").str();
  }
  return options;
}

/// Whether the preprocessor is asked about a macro that is not the implementation's.
bool testsMacros(StringRef source) {
  for (StringRef line : llvm::split(source, '\n')) {
    line = line.ltrim();
    if (!line.consume_front("#")) continue;
    line = line.ltrim();
    if (!line.starts_with("if") && !line.starts_with("elif")) continue;
    SmallVector<StringRef> words;
    llvm::SplitString(line.split("//").first, words, " \t\r()!&|<>=+-*/");
    for (const StringRef word : llvm::drop_begin(words))
      if (word != "defined" && !word.starts_with("__") && !word.starts_with_insensitive("cl_") &&
          !llvm::isDigit(word.front()))
        return true;
  }
  return false;
}

bool testsMacros(Unit &unit) {
  const SourceManager &sources = unit.context().getSourceManager();
  std::set<FileID> files;
  for (const Decl *declaration : unit.declarations())
    files.insert(sources.getFileID(sources.getExpansionLoc(declaration->getLocation())));
  return llvm::any_of(files, [&](FileID file) { return testsMacros(sources.getBufferData(file)); });
}

class KernelLiterals : public ConstDynamicRecursiveASTVisitor {
public:
  bool VisitStringLiteral(const StringLiteral *literal) override {
    if (literal->getCharByteWidth() == 1 && literal->getBytes().contains("kernel") &&
        kernel_.match(literal->getBytes()))
      found.push_back(literal);
    return true;
  }

  std::vector<const StringLiteral *> found;

private:
  llvm::Regex kernel_{
      "(^|[^[:alnum:]_])(__)?kernel[[:space:]][^;{]*void[[:space:]]([^;{]*\\(|[[:alnum:]_]*$)"};
};

/// What `text` has of the name of the kernel that it starts; nothing if it starts none.
///   source += "__kernel void scale_";   source += type;   source += "(__global float *x) {";
std::optional<std::string> kernelStartedBy(StringRef text) {
  static const llvm::Regex head(
      "(^|[^[:alnum:]_])(__)?kernel[[:space:]]+(__attribute__.*[[:space:]])?"
      "void[[:space:]]+([[:alnum:]_]*)([[:space:]]*\\(|$)");
  constexpr std::size_t Name = 4, After = 5;
  SmallVector<StringRef> groups;
  if (!head.match(text, &groups)) return std::nullopt;
  return groups[Name].str() + (groups[After].empty() ? "..." : "");
}

} // namespace

std::vector<const FunctionDecl *> Build::kernels() const {
  std::vector<const FunctionDecl *> found;
  if (!unit) return found;
  for (const Decl *declaration : unit->declarations())
    if (const auto *function = dyn_cast<FunctionDecl>(declaration);
        function && function->hasAttr<DeviceKernelAttr>() &&
        function->doesThisDeclarationHaveABody())
      found.push_back(function);
  return found;
}

const Build *Sources::build(const Text &source, const Text &options) {
  std::vector<const void *> literals;
  for (const Text::Piece &piece : source.pieces())
    if (piece.literal) literals.push_back(piece.literal);
  if ((literals.empty() && !source.hasFile()) || !source.isComplete()) return nullptr;
  const Build *&known = known_[{literals, source.str(), options.str()}];
  if (known) return known;
  builtLiterals_.insert(literals.begin(), literals.end());

  Options given = readOptions(options.str());
  for (const Text::Piece &piece : source.pieces())
    if (!piece.file.empty())
      for (const std::string &folder : api_.otherFiles()->includeFoldersOf(piece.file))
        given.known += "\"-I" + folder + "\" ";
  Build &build = builds_.emplace_back(
      api_.unit().parseEmbedded({source.str(), originsOf(source, api_.context()), given.known}));
  build.hasFile = source.hasFile();
  if (build.hasFile) {
    if (!build.unit || !build.unit->errors().empty() ||
        (given.mayDefineMore && testsMacros(*build.unit)))
      build.whyNotAnalysed = NeedsMore;
  } else if (!build.unit) {
    api_.noteParseError("Clang cannot start on OpenCL C with the options '" + given.known + "'");
  } else if (given.mayDefineMore) {
    if (!build.unit->errors().empty() || testsMacros(source.str()))
      build.whyNotAnalysed = NeedsMore;
  } else {
    std::set<Place> places(build.unit->mendedErrors().begin(), build.unit->mendedErrors().end());
    for (const SourceLocation error : build.unit->errors()) places.insert(build.unit->place(error));
    for (const Place &place : places)
      api_.noteParseError(llvm::sys::path::filename(place.path).str() + ":" +
                          std::to_string(place.line) + ": an error in the OpenCL C of a string");
  }
  return known = &build;
}

void Sources::declareKernels(const Build &build) {
  api_.within(*build.unit, [&] {
    if (build.whyNotAnalysed.empty()) return evaluateUnlaunchedOpenClKernels(api_);
    for (const FunctionDecl *kernel : build.kernels()) {
      const std::size_t index = api_.declareKernel(kernel->getName(), kernel->getLocation());
      api_.kernel(index).whyNotAnalysed = build.whyNotAnalysed;
    }
  });
}

void Sources::finish() {
  KernelLiterals literals;
  for (const Decl *declaration : api_.unit().declarations()) literals.TraverseDecl(declaration);
  // A template's instances share the literals of its pattern.
  for (const StringLiteral *literal : literals.found) {
    if (builtLiterals_.contains(literal)) continue;
    const Build *alone = build(Text(*literal), Text::unknown());
    if (const auto name = kernelStartedBy(literal->getBytes());
        name && (!alone || alone->kernels().empty()))
      api_.kernel(api_.declareKernel(*name, literal->getBeginLoc())).whyNotAnalysed =
          "its source is put together from pieces that were not followed";
  }
  for (const Build &build : builds_)
    if (build.unit && !build.hasFile) declareKernels(build);

  for (const Build &build : builds_)
    for (const RemovedCode &code :
         build.unit && !build.hasFile ? build.unit->removedCode() : std::span<RemovedCode>())
      for (const KernelVerdict &removed : code.kernels)
        if (llvm::none_of(api_.program().kernels,
                          [&](const Kernel &other) { return other.place == removed.place; }))
          api_.add(Kernel{removed.name, removed.place, removed.reason});
}

} // namespace hetcheck::opencl
