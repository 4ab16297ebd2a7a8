// What the analysis of one source can ask of the rest of its project.
#pragma once

#include "hetcheck/Frontend/Unit.h"

namespace hetcheck {

/// A function or variable, as far as tokens can tell it from others. A constructor or destructor
/// has the name of its class, and every operator is "operator".
struct LinkName {
  /// Namespaces and classes, the outermost first.
  std::vector<std::string> scopes;
  std::string name;
  auto operator<=>(const LinkName &) const = default;
};

/// `user` is the unit whose code asks. The units that are returned last as long as this does.
class OtherFiles {
public:
  virtual ~OtherFiles() = default;

  /// The sources of the program that may define it, parsed. Empty past the limit on files.
  virtual std::vector<Unit *> defining(const LinkName &name, const Unit &user) = 0;
  /// Whether any file of the project may define something of that name. It parses nothing.
  virtual bool defines(const std::string &name, const Unit &user) = 0;
  /// Whether the text of its definition suggests heterogeneous work. It parses nothing.
  virtual bool mayLeadToDevice(const LinkName &name, const Unit &user) = 0;
  /// Whether the text of its functions suggests a way to OpenCL's host API.
  virtual bool mayLeadToOpenCl(const Unit &root) = 0;
  /// The other sources that name a variable of `owner`. Nothing if they cannot all be parsed.
  virtual std::optional<std::vector<Unit *>> naming(const LinkName &name, const Unit &owner) = 0;
  /// The OpenCL C file that a path in the program stands for; empty if there is none.
  virtual std::string kernelFileAt(const std::string &written, const Unit &user) = 0;
  /// Where the includes of such a file are found.
  virtual std::vector<std::string> includeFoldersOf(const std::string &kernelFile) = 0;
  /// The OpenCL C file of the program that defines a kernel; empty unless there is just one.
  virtual std::string kernelFileWith(const std::string &kernel, const Unit &user) = 0;
};

} // namespace hetcheck
