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
