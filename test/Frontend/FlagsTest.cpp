#include "hetcheck/Frontend/Flags.h"

#include <gmock/gmock.h>

namespace hetcheck {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Kind = IncludeFolder::Kind;

Flags translate(std::string_view line) {
  Flags flags;
  flags.add(splitWords(line), "/no/build");
  return flags;
}

TEST(Flags, TakesWhatCMakeWritesForNvcc) {
  const Flags flags = translate(
      "nvcc -forward-unknown-to-host-compiler -DA=1 -I../include -isystem=/no/sdk -std=c++20 "
      "\"--generate-code=arch=compute_70,code=[compute_70,sm_70]\" "
      "-gencode arch=compute_90,code=sm_90 --use_fast_math -maxrregcount=64 -x cu -c a.cu -o a.o");
  EXPECT_EQ(flags.language, Language::Cuda);
  EXPECT_EQ(flags.cxxStandard, "c++20");
  EXPECT_EQ(flags.cudaArchitecture, "sm_90");
  EXPECT_THAT(flags.macros, ElementsAre("-DA=1"));
  EXPECT_THAT(flags.folders, ElementsAre(IncludeFolder{Kind::Angled, "/no/include"},
                                         IncludeFolder{Kind::System, "/no/sdk"}));
  EXPECT_THAT(flags.verbatim, IsEmpty());
}

TEST(Flags, DeviceDebuggingTakesNoValue) {
  EXPECT_THAT(translate("-G -DKEPT").macros, ElementsAre("-DKEPT"));
}

TEST(Flags, RelocatableCodeTakesAValue) {
  EXPECT_THAT(translate("nvcc -rdc true").macros, testing::Contains("-D__CUDACC_RDC__"));
}

TEST(Flags, ForcedIncludesMayBeAList) {
  EXPECT_THAT(translate("nvcc -include first.h,second.h").forcedIncludes,
              ElementsAre(testing::EndsWith("first.h"), testing::EndsWith("second.h")));
}

TEST(Flags, ValuesOfOtherToolsAreDropped) {
  EXPECT_THAT(translate("-Xptxas -DNO -Xlinker -Undefined -DYES").macros, ElementsAre("-DYES"));
}

TEST(Flags, HostFlagsAreUnwrapped) {
  const Flags flags = translate("-Xcompiler=-fPIC,-DA,-fopenmp -Xcompiler \"-Wall -DB\"");
  EXPECT_THAT(flags.macros, ElementsAre("-DA", "-DB"));
  EXPECT_TRUE(flags.openMp);
}

TEST(Flags, TheDefaultStreamKeepsItsMeaning) {
  for (const char *line : {"--default-stream per-thread", "-default-stream=per-thread"})
    EXPECT_THAT(translate(line).macros,
                testing::Contains("-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1"));
  EXPECT_THAT(translate("--default-stream legacy").macros, IsEmpty());
}

TEST(Flags, NvccsListsOfMacrosAreSplit) {
  EXPECT_THAT(translate("-DA=1,B=2 -DC,D -UE,F --define-macro G=1,H").macros,
              ElementsAre("-DA=1", "-DB=2", "-DC", "-DD", "-UE", "-UF", "-DG=1", "-DH"));
  for (const char *whole :
       {"-DX=f(a,b=1)", "-DLIST=1,2", "-DAXES=x,y", "-DF(a,b)=a", "-DT=map<K,V>"})
    EXPECT_THAT(translate(whole).macros, ElementsAre(whole));
}

TEST(Flags, AKnownCompilerSaysWhetherMacrosAreAList) {
  for (const auto &[compiler, count] : {std::pair("/opt/bin/nvcc", 4U), std::pair("g++", 2U)}) {
    Flags flags{.compiler = compiler};
    flags.add({"-DA=1,B=2", "-DC=1,D"}, "/");
    EXPECT_EQ(flags.macros.size(), count) << compiler;
  }
}

TEST(Flags, NvidiasMemoryModes) {
  for (const char *line : {"-gpu=cc80,managed", "-gpu=mem:unified:nomanagedalloc"})
    EXPECT_THAT(translate(line).verbatim, ElementsAre("-fopenmp-force-usm")) << line;
  for (const char *line : {"-gpu=nomanaged", "-gpu=mem:separate"})
    EXPECT_THAT(translate(line).verbatim, IsEmpty()) << line;
}

TEST(Flags, TakesIcpxAcppAndHipcc) {
  const Flags intel = translate("icpx -fsycl -fsycl-targets=spir64 -xHost -fiopenmp -qmkl");
  EXPECT_TRUE(intel.openMp);
  EXPECT_EQ(intel.language, std::nullopt);
  EXPECT_THAT(translate("acpp --acpp-targets=omp g++ -DA").macros, ElementsAre("-DA"));
  EXPECT_EQ(translate("hipcc --amdgpu-target=gfx942:xnack-").hipArchitecture, "gfx942");
}

TEST(Flags, AFlagThatLacksItsValueIsDropped) {
  for (const char *line : {"-I", "-D", "-include", "--options-file", "@", "-x"}) {
    const Flags flags = translate(line);
    EXPECT_EQ(flags.folders.size() + flags.macros.size() + flags.forcedIncludes.size(), 0U) << line;
  }
}

} // namespace
} // namespace hetcheck
