// What the host does for the `target` directives.
#pragma once

#include "DataEnvironment.h"
#include "Region.h"

namespace hetcheck::openmp {

class Targets {
public:
  Targets(ApiContext &api, Tasks &tasks);

  /// Registers the kernel that a `target` directive in `function` is.
  void declare(const Directive &directive, const clang::FunctionDecl &function);
  void executeRegion(const Directive &directive);
  /// `target data`, `enter data`, `exit data` and `update`.
  void executeData(const Directive &directive);

  /// Null unless a target region is running.
  Region *region() const { return region_; }
  DataEnvironment &data() { return data_; }
  Term defaultDevice() const { return defaultDevice_; }
  void setDefaultDevice(Term device) { defaultDevice_ = device; }

private:
  Term deviceOf(const Directive &directive);
  Term conditionOf(const Directive &directive);
  void addUnmappedPointees(const Directive &directive, Term device, std::vector<MapItem> &items);
  std::vector<MapItem> mapItemsOf(const Directive &directive, Term device);
  void declareGlobal(const clang::VarDecl *variable, Term device);
  Variables copyScalars(const Directive &directive, Bindings &bindings);
  std::size_t launch(const Directive &directive, const RegionText &text);
  void executeDataRegion(const Directive &directive, Term device, Term condition);

  ApiContext &api_;
  Tasks &tasks_;
  DataEnvironment data_;
  Region *region_ = nullptr;
  Term defaultDevice_;
  /// Whether the program requires the device to use the host's own memory.
  bool sharesMemory_ = false;
  std::map<const Directive *, RegionText> texts_;
};

} // namespace hetcheck::openmp
