// YAML as a tree whose nodes know their lines. LLVM's own nodes can be walked only once.
#pragma once

#include <llvm/Support/Error.h>

#include <string>
#include <vector>

namespace hetcheck {

struct YamlNode {
  enum class Kind : std::uint8_t { Null, Text, List, Map };
  Kind kind = Kind::Null;
  /// For a member of a map, the line of its key.
  unsigned line = 1;
  /// For a member of a map.
  std::string key;
  std::string text;
  std::vector<YamlNode> children;

  /// "LINE: message"
  llvm::Error error(std::string_view message) const;
};

/// Takes one document with no aliases and no repeated keys. Errors are those of YamlNode::error.
llvm::Expected<YamlNode> parseYaml(std::string_view text);

} // namespace hetcheck
