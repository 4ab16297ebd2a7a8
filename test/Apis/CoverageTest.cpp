// Every function of an installed SDK that takes a stream, queue, event or kernel has a model, or a
// reason in unmodelled.txt for having none.
#include "hetcheck/Apis/Apis.h"
#include "hetcheck/Eval/Evaluator.h"
#include "hetcheck/Frontend/Parse.h"

#include <clang/AST/DeclTemplate.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/GlobPattern.h>
#include <llvm/Support/Regex.h>

#include <fstream>

namespace hetcheck {
namespace {
using namespace clang;

struct Header {
  std::string name, folder, file;
  Language language = Language::C;
  /// Fewer such functions than this would mean that the walk has missed them.
  std::size_t least = 0;
};

std::ostream &operator<<(std::ostream &out, const Header &header) { return out << header.file; }

/// Each paragraph of the list is a reason in comment lines, and then patterns of names.
std::vector<std::string> listedPatterns() {
  std::ifstream file(UNMODELLED);
  std::vector<std::string> patterns;
  bool hasReason = false;
  for (std::string line; std::getline(file, line);) {
    hasReason = !line.empty() && (hasReason || line.starts_with('#'));
    if (line.empty() || line.starts_with('#')) continue;
    EXPECT_TRUE(hasReason) << line;
    for (const StringRef pattern : llvm::split(line, ' ')) patterns.push_back(pattern.str());
  }
  return patterns;
}

/// Also through pointers, and as a field of a struct of parameters.
bool isHandle(QualType type, bool looksInside = true) {
  static const llvm::Regex Name("^(cuda|hip|CU|cl_command_|cl_|ur_)?"
                                "(stream|queue|event|kernel|function|handler)(_handle)?(_t)?$",
                                llvm::Regex::IgnoreCase);
  for (; !type.isNull(); type = type->getPointeeType()) {
    if (const auto *alias = type->getAs<TypedefType>();
        alias && Name.match(alias->getDecl()->getName()))
      return true;
    const RecordDecl *record = type->getAsRecordDecl();
    if (!record) continue;
    // sycl::stream is for text.
    if (record->getIdentifier() && record->getName() != "stream" && Name.match(record->getName()))
      return true;
    return looksInside && !isa<CXXRecordDecl>(record) && record->getDefinition() &&
           llvm::any_of(record->getDefinition()->fields(),
                        [](const FieldDecl *field) { return isHandle(field->getType(), false); });
  }
  return false;
}

bool takesHandle(const FunctionDecl &function) {
  const auto *method = dyn_cast<CXXMethodDecl>(&function);
  if (method && (!method->getIdentifier() || method->getAccess() != AS_public)) return false;
  if (method && isHandle(function.getASTContext().getCanonicalTagType(method->getParent())))
    return true;
  return function.getIdentifier() &&
         llvm::any_of(function.parameters(), [](const ParmVarDecl *parameter) {
           // The runtime APIs name a kernel by its address.
           return isHandle(parameter->getType()) ||
                  (parameter->getName() == "func" && parameter->getType()->isVoidPointerType());
         });
}

void collect(const DeclContext &scope, std::vector<const FunctionDecl *> &functions) {
  for (const Decl *declaration : scope.decls()) {
    if (const FunctionDecl *function = declaration->getAsFunction();
        function && takesHandle(*function))
      functions.push_back(function);
    const auto *named = dyn_cast<NamedDecl>(declaration);
    const bool isInternal = named && named->getIdentifier() &&
                            (named->getName() == "detail" || named->getName() == "std");
    if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(declaration) && !isInternal)
      collect(*cast<DeclContext>(declaration), functions);
  }
}

class Coverage : public testing::TestWithParam<Header> {};

TEST_P(Coverage, EachFunctionIsModelledOrListed) {
  const Header &header = GetParam();
  const std::string path = header.folder + "/" + header.file;
  if (!llvm::sys::fs::exists(path)) GTEST_SKIP() << header.file << " is not installed";
  const bool isSycl = header.language == Language::Cxx;
  Compilation command{"/coverage", header.language, isSycl ? Features{Feature::Sycl} : Features{}};
  command.toolchain = Toolchain::discover(true);
  command.flags.add(
      {"-isystem", header.folder, "-D__HIP_PLATFORM_AMD__", "-DCL_TARGET_OPENCL_VERSION=300"}, "/");
  const std::string text = "#include \"" + path + "\"\n";
  llvm::Expected<Parsed> parsed = parse(command, {.text = &text});
  ASSERT_TRUE(bool(parsed)) << llvm::toString(parsed.takeError());
  ASSERT_TRUE(parsed->errors.empty()) << parsed->errors.front().message;

  Program program;
  const AnalysisOptions options;
  Evaluator evaluator(*parsed->unit, program, options);
  addApis(evaluator.apiContext());
  std::vector<const FunctionDecl *> functions;
  collect(*parsed->unit->context().getTranslationUnitDecl(), functions);
  EXPECT_GE(functions.size(), header.least);

  const std::vector<std::string> patterns = listedPatterns();
  std::set<std::string> open;
  for (const FunctionDecl *function : functions) {
    const StringRef name = evaluator.nameOf(*function);
    const auto matches = [&](const std::string &pattern) {
      return llvm::cantFail(llvm::GlobPattern::create(pattern)).match(name);
    };
    if (isSycl && !name.starts_with("sycl::")) continue;
    if (!evaluator.isModelled(*function) && llvm::none_of(patterns, matches))
      open.insert(name.str());
  }
  EXPECT_EQ(llvm::join(open, " "), "");
}

INSTANTIATE_TEST_SUITE_P(
    Sdks, Coverage,
    testing::Values(Header{"CudaRuntime", CUDA_HEADERS, "cuda_runtime_api.h", Language::C, 50},
                    Header{"CudaDriver", CUDA_HEADERS, "cuda.h", Language::C, 50},
                    Header{"Cublas", CUDA_HEADERS, "cublas_v2.h", Language::C, 2},
                    Header{"Cufft", CUDA_HEADERS, "cufft.h", Language::C, 1},
                    Header{"Cudnn", CUDA_HEADERS, "cudnn.h", Language::C, 2},
                    Header{"Nccl", CUDA_HEADERS, "nccl.h", Language::C, 5},
                    Header{"Hip", HIP_HEADERS, "hip/hip_runtime_api.h", Language::C, 50},
                    Header{"OpenCl", OPENCL_HEADERS, "CL/cl.h", Language::C, 50},
                    Header{"UnifiedRuntime", DPCPP_HEADERS, "ur_api.h", Language::C, 50},
                    Header{"Sycl", DPCPP_HEADERS, "sycl/sycl.hpp", Language::Cxx, 50}),
    [](const testing::TestParamInfo<Header> &info) { return info.param.name; });

} // namespace
} // namespace hetcheck
