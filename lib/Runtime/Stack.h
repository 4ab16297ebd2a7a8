// Finds the program's own lines on the call stack.
#pragma once

#include <string>
#include <vector>

namespace hetcheck::runtime {

/// Return addresses, innermost first.
using Stack = std::vector<void *>;

Stack captureStack();

struct Frame {
  std::string function;
  /// The source file; or, where `line` is 0, the binary and the offset in it.
  std::string path;
  unsigned line = 0;

  std::string location() const { return line == 0 ? path : path + ':' + std::to_string(line); }
};

/// The innermost few frames that are neither the shim's nor an API's. Lines come from running
/// addr2line, which keeps a reader of debug information out of every watched process.
std::vector<Frame> callersIn(const Stack &stack);

} // namespace hetcheck::runtime
