// The OpenCL C programs that a host holds as strings or reads from files.
#pragma once

#include "Texts.h"

namespace hetcheck::opencl {

/// One source with one set of build options.
struct Build {
  /// Null if Clang could not start on it.
  std::shared_ptr<Unit> unit;
  /// Empty if its kernels can be analysed.
  std::string whyNotAnalysed;
  /// Whether it has a kernel file of the project, which is also checked on its own.
  bool hasFile = false;

  /// The kernels that it defines, in order.
  std::vector<const clang::FunctionDecl *> kernels() const;
};

class Sources {
public:
  explicit Sources(ApiContext &api) : api_(api) {}

  /// Parses a program, once. Null if its text is not known.
  const Build *build(const Text &source, const Text &options);
  /// Evaluates the kernels that were never launched, in the programs that were built and in the
  /// string literals that were not seen to become one.
  void finish();

private:
  void declareKernels(const Build &build);

  ApiContext &api_;
  /// By the source's literals, its characters and the options.
  std::map<std::tuple<std::vector<const void *>, std::string, std::string>, const Build *> known_;
  std::deque<Build> builds_;
  llvm::DenseSet<const void *> builtLiterals_;
};

} // namespace hetcheck::opencl
