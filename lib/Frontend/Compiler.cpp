#include "Compiler.h"

#include "FileSystem.h"
#include "Instantiation.h"
#include "hetcheck/Frontend/Embedded.h"
#include "hetcheck/Frontend/Paths.h"
#include "hetcheck/Frontend/Preamble.h"

#include <clang/Basic/Version.h>
#include <clang/Driver/CreateInvocationFromArgs.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Sema/Sema.h>
#include <clang/Serialization/ASTWriter.h>

namespace hetcheck {
namespace {

/// The main file of every precompiled header. It is empty: all comes by -include.
std::string emptyFile() { return joinPath(embeddedRoot, "empty"); }

std::string includeLines(const std::vector<std::string> &headers) {
  std::string text;
  for (const std::string &header : headers) text += "#include <" + header + ">\n";
  return text;
}

std::unique_ptr<clang::CompilerInvocation>
makeInvocation(const std::vector<std::string> &arguments, const std::string &file,
               llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files,
               clang::DiagnosticConsumer &consumer) {
  // The driver looks for the standard library beside the program named here.
  std::vector<const char *> words{"/usr/bin/clang"};
  for (const std::string &argument : arguments) words.push_back(argument.c_str());
  words.push_back(file.c_str());
  clang::DiagnosticOptions options;
  auto diagnostics = clang::CompilerInstance::createDiagnostics(*files, options, &consumer, false);
  return clang::createInvocation(words, {.Diags = diagnostics, .VFS = std::move(files)});
}

/// Clang lists declarations in order to report later what is unused, and for CUDA and OpenMP what a
/// device cannot run. Each user of a precompiled header would load them all, to no purpose.
class NoDeferredErrors final : public clang::SemaConsumer {
public:
  void InitializeSema(clang::Sema &sema) override { sema_ = &sema; }
  void HandleTranslationUnit(clang::ASTContext &) override {
    sema_->DeclsToCheckForDeferredDiags.clear();
    auto &unused = sema_->UnusedFileScopedDecls;
    unused.erase(unused.begin(nullptr, /*LocalOnly=*/true), unused.end());
  }

private:
  clang::Sema *sema_ = nullptr;
};

class PrecompileAction final : public clang::ASTFrontendAction {
public:
  const clang::PCHBuffer &result() const { return *buffer_; }

private:
  clang::TranslationUnitKind getTranslationUnitKind() override { return clang::TU_Prefix; }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &compiler,
                                                        llvm::StringRef) override {
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    consumers.push_back(std::make_unique<NoDeferredErrors>());
    consumers.push_back(std::make_unique<clang::PCHGenerator>(
        compiler.getPreprocessor(), compiler.getModuleCache(), "", "", buffer_,
        compiler.getCodeGenOpts(), llvm::ArrayRef<std::shared_ptr<clang::ModuleFileExtension>>(),
        /*AllowASTWithErrors=*/false, /*IncludeTimestamps=*/false));
    return skippingLibraryBodies(std::make_unique<clang::MultiplexConsumer>(std::move(consumers)));
  }

  std::shared_ptr<clang::PCHBuffer> buffer_ = std::make_shared<clang::PCHBuffer>();
};

} // namespace

std::unique_ptr<clang::CompilerInstance>
makeCompiler(const Compilation &command, const ParseOptions &options,
             clang::DiagnosticConsumer &consumer, const StandInText *standIns,
             const std::map<std::string, std::string> &respeltFiles) {
  auto memory = makeMemoryFiles();
  const auto addText = [&](const std::string &path, std::string_view text) {
    memory->addFile(path, 0, llvm::MemoryBuffer::getMemBufferCopy(text));
  };
  addText(emptyFile(), "");
  addText(std::string(commonPreambleFile), includeLines(command.preamble.common));
  addText(std::string(ownPreambleFile), includeLines(command.preamble.own));
  if (options.text) addText(command.file, *options.text);
  auto files = makeFileSystem(command, memory, options.inputs);

  auto invocation = makeInvocation(command.arguments(), command.file, files, consumer);
  if (!invocation) return nullptr;
  invocation->getFrontendOpts().DisableFree = false;
  // `skippingLibraryBodies` says which.
  invocation->getFrontendOpts().SkipFunctionBodies = true;
  // nvcc is laxer than Clang about the constructors of __device__ variables.
  invocation->getLangOpts().GPUAllowDeviceInit = true;
  // Clang's driver drops this flag unless OpenMP is on, and OpenACC needs it too.
  invocation->getLangOpts().OpenMPForceUSM =
      llvm::is_contained(command.flags.verbatim, unifiedMemoryFlag);
  clang::PreprocessorOptions &preprocessor = invocation->getPreprocessorOpts();
  preprocessor.DisablePragmaDebugCrash = true;
  if (standIns) {
    addText(std::string(standInFile), standIns->declarations);
    addText(std::string(memberFile), standIns->members);
    preprocessor.Includes.emplace_back(standInFile);
  }
  for (const auto &[path, text] : respeltFiles)
    preprocessor.addRemappedFile(path, llvm::MemoryBuffer::getMemBufferCopy(text, path).release());
  if (!options.precompiled.empty()) {
    preprocessor.ImplicitPCHInclude = joinPath(embeddedRoot, "preamble.pch");
    memory->addFile(preprocessor.ImplicitPCHInclude, 0,
                    llvm::MemoryBuffer::getMemBuffer(options.precompiled, "", false));
    // The caller has compared contents; Clang would go by times and by the project's -I flags.
    preprocessor.DisablePCHOrModuleValidation = clang::DisableValidationForModuleKind::PCH;
  }
  auto compiler = std::make_unique<clang::CompilerInstance>(std::move(invocation));
  compiler->setVirtualFileSystem(files);
  compiler->createDiagnostics(&consumer, false);
  // After a fatal error, such as a missing header, Clang would instantiate no template.
  compiler->getDiagnostics().setFatalsAsError(true);
  return compiler->createTarget() ? std::move(compiler) : nullptr;
}

llvm::Expected<std::string> precompile(const Compilation &command, Inputs &inputs) {
  Compilation header = command;
  header.file = emptyFile();
  clang::IgnoringDiagConsumer consumer;
  const auto compiler = makeCompiler(header, {.inputs = &inputs}, consumer);
  PrecompileAction action;
  if (compiler) {
    compiler->getLangOpts().CompilingPCH = true;
    compiler->getLangOpts().PCHInstantiateTemplates = true;
    compiler->getFrontendOpts().DisableFree = true;
  }
  if (!compiler || !action.BeginSourceFile(*compiler, compiler->getFrontendOpts().Inputs.front()))
    return llvm::createStringError("Clang could not start");
  llvm::Error error = action.Execute();
  action.EndSourceFile();
  if (error) return error;
  if (!action.result().IsComplete) return llvm::createStringError("the headers have errors");
  return std::string(action.result().Data.data(), action.result().Data.size());
}

std::string precompilerIdentity() {
  std::string text;
  for (const EmbeddedFile &file : embeddedHeaders()) text.append(file.name).append(file.text);
  return clang::getClangFullVersion() + std::to_string(llvm::to_underlying(stampOfText(text)));
}

std::vector<std::string> defaultIncludeFolders(const std::string &resources) {
  clang::IgnoringDiagConsumer consumer;
  const auto invocation = makeInvocation(
      {"-fsyntax-only", "--no-default-config", "-resource-dir=" + resources, "-xc++"}, "/dev/null",
      llvm::vfs::getRealFileSystem(), consumer);
  std::vector<std::string> folders;
  if (invocation)
    for (const auto &entry : invocation->getHeaderSearchOpts().UserEntries)
      folders.push_back(entry.Path);
  return folders;
}

} // namespace hetcheck
