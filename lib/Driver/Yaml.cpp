#include "Yaml.h"

#include <fmt/format.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/YAMLParser.h>

namespace hetcheck {
namespace {

namespace yaml = llvm::yaml;
using Kind = YamlNode::Kind;

constexpr unsigned depthLimit = 16;

class Reader {
public:
  llvm::Expected<YamlNode> read(const std::string &text) {
    sources_.setDiagHandler(
        [](const llvm::SMDiagnostic &diagnostic, void *reader) {
          static_cast<Reader *>(reader)->fail(std::max(diagnostic.getLineNo(), 1),
                                              "not valid YAML: " + diagnostic.getMessage().str());
        },
        this);
    yaml::Stream stream(text, sources_);
    YamlNode root;
    auto document = stream.begin();
    if (!convert(document->getRoot(), root, 0)) return failure_->error(failure_->text);
    ++document;
    if (document != stream.end() && document->getRoot())
      fail(lineOf(*document->getRoot()), "expected one document");
    if (failure_) return failure_->error(failure_->text);
    return root;
  }

private:
  bool fail(unsigned line, std::string message) {
    if (!failure_) failure_ = {.line = line, .text = std::move(message)};
    return false;
  }

  unsigned lineOf(const yaml::Node &node) const {
    const llvm::SMLoc start = node.getSourceRange().Start;
    return sources_.FindBufferContainingLoc(start) != 0 ? sources_.FindLineNumber(start) : 1;
  }

  bool convert(yaml::Node *node, YamlNode &result, unsigned depth) {
    if (!node || failure_) return fail(result.line, "not valid YAML");
    if (result.key.empty()) result.line = lineOf(*node);
    if (depth > depthLimit)
      return fail(result.line, fmt::format("nested deeper than the limit of {}", depthLimit));
    if (auto *scalar = llvm::dyn_cast<yaml::ScalarNode>(node)) {
      llvm::SmallString<64> storage;
      result.kind = Kind::Text;
      result.text = scalar->getValue(storage);
    } else if (auto *block = llvm::dyn_cast<yaml::BlockScalarNode>(node)) {
      result.kind = Kind::Text;
      result.text = block->getValue();
    } else if (auto *list = llvm::dyn_cast<yaml::SequenceNode>(node)) {
      result.kind = Kind::List;
      for (yaml::Node &item : *list)
        if (!convert(&item, result.children.emplace_back(), depth + 1)) return false;
    } else if (auto *map = llvm::dyn_cast<yaml::MappingNode>(node)) {
      return convertMap(*map, result, depth);
    } else if (llvm::isa<yaml::AliasNode>(node)) {
      return fail(result.line, "put a pattern that starts with '*' in quotes");
    }
    return !failure_;
  }

  bool convertMap(yaml::MappingNode &map, YamlNode &result, unsigned depth) {
    result.kind = Kind::Map;
    llvm::StringSet<> keys;
    for (yaml::KeyValueNode &pair : map) {
      YamlNode key;
      if (!convert(pair.getKey(), key, depth + 1)) return false;
      if (key.text.empty()) return fail(key.line, "expected a key");
      if (!keys.insert(key.text).second)
        return fail(key.line, fmt::format("'{}' is given twice", key.text));
      result.children.push_back({.line = key.line, .key = key.text});
      if (!convert(pair.getValue(), result.children.back(), depth + 1)) return false;
    }
    return !failure_;
  }

  llvm::SourceMgr sources_;
  std::optional<YamlNode> failure_;
};

} // namespace

llvm::Error YamlNode::error(std::string_view message) const {
  return llvm::createStringError(fmt::format("{}: {}", line, message));
}

llvm::Expected<YamlNode> parseYaml(std::string_view text) {
  // A comment in Latin-1 would end the document early.
  return Reader().read(llvm::json::isUTF8(text) ? std::string(text) : llvm::json::fixUTF8(text));
}

} // namespace hetcheck
