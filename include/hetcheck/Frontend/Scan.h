// What a file's tokens show without preprocessing: enough to choose how to parse it, or not to.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace hetcheck {

enum class Feature : std::uint8_t {
  /// `__global__` or a `<<<>>>` launch.
  GpuKernel,
  Cuda,
  Hip,
  Sycl,
  Celerity,
  OpenClHost,
  OpenClKernel,
  OpenMpTarget,
  OpenAcc,
  OpenStream,
  Kokkos,
  /// This and the rest are not heterogeneous.
  OpenMp,
  Cxx20,
  /// An #include whose header a macro names.
  ComputedInclude,
};

class Features {
public:
  Features() = default;
  Features(std::initializer_list<Feature> features) {
    for (const Feature feature : features) add(feature);
  }
  void add(Feature feature) { bits_ |= 1U << static_cast<unsigned>(feature); }
  void add(Features other) { bits_ |= other.bits_; }
  bool has(Feature feature) const { return (bits_ & Features{feature}.bits_) != 0; }
  bool isHeterogeneous() const { return bits_ % Features{Feature::OpenMp}.bits_ != 0; }
  unsigned bits() const { return bits_; }

private:
  unsigned bits_ = 0;
};

/// An #include, or a #define or #undef other than that of the include guard.
struct Directive {
  enum class Kind : std::uint8_t { QuotedInclude, AngledInclude, Macro };
  Kind kind;
  /// Of the header or the macro.
  std::string name;
  /// Under an #if other than the file's include guard.
  bool isConditional = false;
  /// For an include, the macros that the #if just around it wants to be defined.
  std::vector<std::string> guards;

  bool isInclude() const { return kind != Kind::Macro; }
};

struct SourceScan {
  std::vector<Directive> directives;
  Features features;
  /// Those of `features` that no #if can remove.
  Features definite;
};

SourceScan scanSource(const std::string &text);

/// The programming model whose SDK provides this header, if any.
Features featuresOfHeader(std::string_view name);

} // namespace hetcheck
