#include "hetcheck/Frontend/Preamble.h"

#include <gmock/gmock.h>

namespace hetcheck {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;

bool isHeterogeneous(const std::string &text) {
  return scanSource(text).features.isHeterogeneous();
}

Language languageOf(std::string_view path, const std::string &text) {
  const SourceScan scan = scanSource(text);
  return chooseLanguage(path, scan.features, scan.definite);
}

Compilation commandOf(std::string_view path, const std::string &text) {
  const SourceScan scan = scanSource(text);
  Compilation command{.language = languageOf(path, text), .features = scan.features};
  command.toolchain.usesSdks = true;
  command.preamble = choosePreamble(command, scan.directives);
  return command;
}

TEST(Scan, FindsEachProgrammingModel) {
  for (const char *text : {"void f() { k<<<1, 1>>>(); }", "void f() { hipFree(p); }",
                           "sycl::queue q;", "#include <celerity.h>", "cl_mem buffer;",
                           "#pragma omp target\n;", "#pragma omp task input(s >> w)\n;"})
    EXPECT_TRUE(isHeterogeneous(text)) << text;
}

TEST(Scan, PassesOverCommentsStringsAndHostThreads) {
  for (const char *text : {"// __global__ void k();", "auto s = \"cudaMalloc\";", "int cudaish;",
                           "#pragma omp parallel for\n", "#include <span>\n#include HEADER"})
    EXPECT_FALSE(isHeterogeneous(text)) << text;
}

TEST(Scan, ChoosesTheLanguageByNameAndContent) {
  EXPECT_EQ(languageOf("A.CU", ""), Language::Cuda);
  EXPECT_EQ(languageOf("a.cu", "#include <hip/hip_runtime.h>"), Language::Hip);
  EXPECT_EQ(languageOf("a.cpp", "__global__ void k() {}"), Language::Cuda);
  EXPECT_EQ(languageOf("a.cpp", "#ifdef GPU\n__global__ void k() {}\n#endif"), Language::Cxx);
  EXPECT_EQ(languageOf("a.c", "void f() { cudaFree(0); }"), Language::C);
  EXPECT_EQ(languageOf("a.cl", ""), Language::OpenCl);
}

TEST(Compilation, OpenMpIsOnForItsPragmasButNotForOpenStream) {
  const std::string threads = "#pragma omp parallel\n;\n";
  EXPECT_THAT(commandOf("a.c", threads).arguments(), Contains("-fopenmp"));
  EXPECT_THAT(commandOf("a.c", threads + "#pragma omp task output(s)\n;").arguments(),
              Not(Contains("-fopenmp")));
}

TEST(Preamble, FilesWithLikeIncludesShareOne) {
  const Compilation one = commandOf("a.cpp", "#include <sycl/sycl.hpp>\n#include <vector>");
  const Compilation two = commandOf("b.cpp", "#if NEW\n#include <CL/sycl.hpp>\n#endif");
  EXPECT_THAT(one.preamble.common, Contains("sycl/sycl.hpp"));
  EXPECT_EQ(one.identity(), two.identity());
}

TEST(Preamble, AHeaderStaysBehindTheMacroThatConfiguresIt) {
  const std::string include = "#include <thrust/sort.h>\n";
  const std::string setting = "#ifndef THRUST_DEBUG\n#define THRUST_DEBUG\n#endif\n";
  EXPECT_THAT(commandOf("a.cu", setting + include).preamble.own, IsEmpty());
  EXPECT_THAT(commandOf("a.cu", include + setting).preamble.own, ElementsAre("thrust/sort.h"));
}

TEST(Preamble, PyTorchBringsTheHeadersThatItIncludes) {
  const std::string include = "#include <ATen/ATen.h>\n";
  EXPECT_EQ(commandOf("a.cu", include).identity(),
            commandOf("b.cu", "#include <cuda_fp16.h>\n#include <vector>\n#include <cuda_bf16.h>")
                .identity());
  EXPECT_THAT(commandOf("a.cu", "#define __CUDA_NO_HALF_OPERATORS__\n" + include).preamble.own,
              IsEmpty());
}

TEST(Preamble, AnIncludeGuardConfiguresNothing) {
  EXPECT_THAT(commandOf("a.cuh", "#ifndef CUB_USER_H\n#define CUB_USER_H\n"
                                 "#include <cub/cub.cuh>\n#endif")
                  .preamble.own,
              ElementsAre("cub/cub.cuh"));
}

} // namespace
} // namespace hetcheck
