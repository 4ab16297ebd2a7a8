#include "KnownHeaders.h"

#include <clang/Tooling/Inclusions/StandardLibrary.h>
#include <llvm/ADT/StringExtras.h>

namespace hetcheck {
namespace {

using llvm::StringRef;

/// A vendor's names are its prefix and then a capital or an underscore, or all in capitals.
struct Library {
  StringRef prefix, header;
};
constexpr Library libraries[] = {
    {"cl", "<CL/cl.h>"},         {"cublas", "<cublas_v2.h>"},  {"cufft", "<cufft.h>"},
    {"cudnn", "<cudnn.h>"},      {"cusparse", "<cusparse.h>"}, {"nccl", "<nccl.h>"},
    {"MPI", "<mpi.h>"},          {"omp", "<omp.h>"},           {"curand", "<curand_kernel.h>"},
    {"cuda", "<cuda_runtime.h>"}};

bool hasPrefix(StringRef name, StringRef prefix) {
  if (!name.consume_front(prefix) && !name.consume_front(prefix.upper())) return false;
  return name.size() > 2 &&
         (name.front() == '_' || (llvm::isUpper(name[0]) && llvm::isLower(name[1])));
}

//   #include <blas.hh>
//   std::complex<float> scale;
std::string standardHeaderOf(const TokenLog &log, std::size_t at, StringRef scope, bool isCxx) {
  namespace stdlib = clang::tooling::stdlib;
  const StringRef name = log[at].text;
  // A variable of a missing header may well be called `time`.
  if (scope.empty() && !name.ends_with("_t") && !(isSpeltAsMacro(name) && name.contains('_')) &&
      !log.is(at + 1, clang::tok::l_paren))
    return {};
  const auto symbol =
      stdlib::Symbol::named(scope, name, isCxx ? stdlib::Lang::CXX : stdlib::Lang::C);
  const std::optional<stdlib::Header> header = symbol ? symbol->header() : std::nullopt;
  return header ? header->name().str() : "";
}

//   #include <toolkit/device.h>
//   cublasHandle_t handle;
std::string vendorHeaderOf(StringRef name, const Compilation &command) {
  const auto *found = llvm::find_if(
      libraries, [&](const Library &library) { return hasPrefix(name, library.prefix); });
  if (found == std::end(libraries)) return {};
  const bool isOfCuda = found->prefix.starts_with("cu") || found->prefix == "nccl";
  if (isOfCuda && command.language != Language::Cuda &&
      (command.language == Language::Hip || command.features.has(Feature::Hip)))
    return {};
  // Clang has included it already.
  if (found->prefix == "cuda" && command.language == Language::Cuda) return {};
  if (found->prefix == "cl" && !command.features.has(Feature::OpenClHost)) return {};
  return found->header.str();
}

} // namespace

std::string knownHeaderOf(const TokenLog &log, std::size_t at, const Compilation &command) {
  if (command.language == Language::OpenCl || command.flags.isForNvrtc) return {};
  std::string scope;
  for (std::size_t index = log.startOfQualifiedName(at); index < at; ++index)
    if (log.isName(index)) scope += log[index].text.str() + "::";
  const std::string header = standardHeaderOf(log, at, scope, command.language != Language::C);
  return header.empty() && scope.empty() ? vendorHeaderOf(log[at].text, command) : header;
}

} // namespace hetcheck
