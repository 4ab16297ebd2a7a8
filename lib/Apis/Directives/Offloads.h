// What the host does for the directives that offload a region or map data.
#pragma once

#include "DataEnvironment.h"
#include "Region.h"

namespace hetcheck::directives {

/// How a programming model orders the work of its directives.
class Scheduler {
public:
  virtual ~Scheduler() = default;
  virtual Work start(const Directive &directive) = 0;
  /// Runs the body of a data region, whose transfers back come next.
  virtual void runDataRegion(const Directive &, llvm::function_ref<void()> body) { body(); }
};

class Offloads {
public:
  /// With `sharesMemory`, the device uses the host's own memory.
  Offloads(ApiContext &api, Scheduler &scheduler, bool sharesMemory);

  /// Registers the kernel that an offloaded directive in `function` is.
  void declare(const Directive &directive, const clang::FunctionDecl &function);
  /// `regions` share the data clauses of the first.
  void executeRegions(std::span<const Directive> regions);
  void executeData(const Directive &directive);
  /// Runs a directive that a kernel meets, or a plain loop whose counter its threads share. False
  /// for any other statement.
  bool executeOnDevice(const clang::Stmt &statement);
  /// From the start of the program the variable has a copy on each device.
  void addResident(const clang::VarDecl &variable) {
    residents_.insert(variable.getCanonicalDecl());
  }

  /// Null unless a region is running.
  Region *region() const { return region_; }
  DataEnvironment &data() { return data_; }
  bool sharesMemory() const { return sharesMemory_; }
  Term defaultDevice() const { return defaultDevice_; }
  void setDefaultDevice(Term device) { defaultDevice_ = device; }

private:
  Term deviceOf(const Directive &directive);
  Term conditionOf(const Directive &directive);
  bool isResident(const clang::VarDecl &variable) const;
  void addUnmappedPointees(const Directive &directive, Term device, std::vector<MapItem> &items);
  std::vector<MapItem> mapItemsOf(const Directive &directive, Term device);
  void declareGlobal(const clang::VarDecl *variable, Term device);
  Variables copyScalars(const Directive &directive, Term device, Bindings &bindings);
  std::size_t launch(const Directive &directive, const RegionText &text, Term device);
  void executeDataRegion(const Directive &directive, Term device, Term condition);

  ApiContext &api_;
  Scheduler &scheduler_;
  DataEnvironment data_;
  Region *region_ = nullptr;
  Term defaultDevice_;
  bool sharesMemory_;
  Variables residents_;
  /// By body.
  std::map<const clang::Stmt *, RegionText> texts_;
};

} // namespace hetcheck::directives
