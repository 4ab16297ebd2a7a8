#include "HostPass.h"

#include "OtherChoices.h"
#include "hetcheck/Verdict/Ledger.h"

#include <llvm/ADT/STLExtras.h>

namespace hetcheck {
namespace {

constexpr std::string_view SameOnHost = "the host code does the same without __CUDA_ARCH__";

bool isAboutRaces(const Finding &finding) {
  return finding.check == "overlapping-write" || finding.check == "read-write-race" ||
         finding.check == "divergent-barrier" || finding.check == "warp-mask";
}

/// The device pass has the right code for this kernel, and perhaps the wrong launches.
void doubtLaunches(Reading &device, const Place &kernel, const Reading *host) {
  const bool hasSameSizes = host && host->kernels.contains(kernel) &&
                            host->kernels.at(kernel).sizes == device.kernels.at(kernel).sizes;
  bool isFaulty = false;
  for (Finding &finding : device.analysis.findings) {
    if (finding.kernel != kernel) continue;
    if (!(hasSameSizes && isAboutRaces(finding)) && !(host && host->twinOf(finding)))
      lower(finding, SameOnHost);
    isFaulty |= finding.confidence == Confidence::Certain;
  }
  KernelVerdict *verdict = device.verdictAt(kernel);
  if (verdict && !isFaulty && (!hasSameSizes || verdict->status == KernelStatus::Faulty))
    *verdict = {verdict->name, kernel, KernelStatus::Inconclusive,
                "it is not known whether " + std::string(SameOnHost)};
}

/// The host compiler leaves kernels out, so they need not make sense to it.
///   #ifdef __CUDA_ARCH__
///   #define ANYWHERE __host__ __device__      // and else nothing
void markDamagedKernels(Reading &device, const Reading &host) {
  for (const auto &[kernel, facts] : host.kernels)
    if (const auto own = device.kernels.find(kernel); own != device.kernels.end())
      own->second.differsOnDevice |= facts.hasGaps && !own->second.hasGaps;
}

} // namespace

void readHostPass(Reader &reader, Reading &reading) {
  const bool hidesHostCode = llvm::any_of(reading.removed, [](const RemovedCode &code) {
    return code.admittedBy == BuildConfiguration{.isHostPass = true};
  });
  if (!reading.differsOnHost && !hidesHostCode) return;
  const auto differsOnDevice = [&](const Place &kernel) {
    const auto facts = reading.kernels.find(kernel);
    return facts != reading.kernels.end() && facts->second.differsOnDevice;
  };
  auto host =
      llvm::expectedToOptional(reader.read({.isHostPass = true}, std::not_fn(differsOnDevice)));
  if (host) markDamagedKernels(reading, *host);
  for (const auto &[kernel, facts] : reading.kernels)
    if ((facts.differsOnHost && !host) ||
        (facts.differsOnDevice && host &&
         (facts.differsOnHost ||
          (host->kernels.contains(kernel) && host->kernels.at(kernel).differsOnHost))))
      doubtLaunches(reading, kernel, host ? &*host : nullptr);
  if (!host)
    return reading.analysis.gaps.emplace_back("Clang could not read the host pass"), void();

  // A kernel that only the device pass defines stays as it is.
  const auto keepsOwn = [&](const Place &kernel) {
    return differsOnDevice(kernel) || (!kernel.path.empty() && !host->verdictAt(kernel));
  };
  std::erase_if(host->analysis.findings,
                [&](const Finding &each) { return keepsOwn(each.kernel); });
  tryOtherChoices(reader, *host);
  Analysis &analysis = reading.analysis;
  std::erase_if(analysis.findings, [&](const Finding &each) { return !keepsOwn(each.kernel); });
  std::erase_if(analysis.kernels, [&](const KernelVerdict &each) { return !keepsOwn(each.place); });
  llvm::append_range(analysis.findings, host->analysis.findings);
  llvm::copy_if(host->analysis.kernels, std::back_inserter(analysis.kernels),
                [&](const KernelVerdict &each) { return !differsOnDevice(each.place); });
  analysis.gaps = std::move(host->analysis.gaps);
  reading.unfollowed.merge(host->unfollowed);
  std::erase_if(host->parsed.errors, std::mem_fn(&ParseError::isOnDevice));
  if (reading.parsed.errors.empty()) reading.parsed.errors = std::move(host->parsed.errors);
}

} // namespace hetcheck
