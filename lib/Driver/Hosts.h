// Finds the host code that builds an OpenCL kernel file, and what it builds it with.
#pragma once

#include "BuildFiles/BuildFiles.h"
#include "IncludeGraph.h"
#include "hetcheck/Frontend/Literals.h"

namespace hetcheck {

class Hosts {
public:
  explicit Hosts(IncludeGraph &graph) : graph_(graph) {}

  /// From the sources that name `kernel` and are nearest to it.
  Facts factsOf(const std::string &kernel, const std::string &root);

private:
  using Host = std::pair<const std::string, HostText>;

  /// The sources below a folder that name a kernel file.
  const std::vector<const Host *> &hostsBelow(const std::string &folder, const std::string &root);
  void addPrefixes(const std::string &kernel, const std::string &root, Facts &facts);

  IncludeGraph &graph_;
  std::map<std::string, HostText> texts_;
  std::map<std::string, std::vector<const Host *>> hostsByFolder_;
};

} // namespace hetcheck
