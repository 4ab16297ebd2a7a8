#include "Configuration.h"

#include "Settings.h"
#include "Yaml.h"
#include "hetcheck/Frontend/Flags.h"
#include "hetcheck/Frontend/Paths.h"
#include "hetcheck/Frontend/SourceText.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/GlobPattern.h>

namespace hetcheck {
namespace {

using llvm::Error;
using llvm::StringRef;
using Kind = YamlNode::Kind;

constexpr std::uint64_t configurationSizeLimit = 1 << 20;

/// Visits a list's items, or a single value.
Error forEachText(const YamlNode &node, llvm::function_ref<Error(const YamlNode &)> visit) {
  if (node.kind == Kind::Text) return visit(node);
  for (const YamlNode &item : node.children) {
    if (node.kind == Kind::Map || item.kind != Kind::Text)
      return item.error(fmt::format("'{}' needs a value or a list of values", node.key));
    if (Error error = visit(item)) return error;
  }
  return Error::success();
}

Error forEachMember(const YamlNode &node, llvm::function_ref<Error(const YamlNode &)> visit) {
  if (node.kind == Kind::Text || node.kind == Kind::List)
    return node.error("expected lines of the form 'key: value'");
  for (const YamlNode &member : node.children)
    if (Error error = visit(member)) return error;
  return Error::success();
}

Error readVersion(const YamlNode &node, Configuration &) {
  return node.text == "1" ? Error::success() : node.error("this hetcheck reads only version 1");
}

Error readChecks(const YamlNode &node, Configuration &result) {
  std::string list;
  return forEachText(node, [&](const YamlNode &item) -> Error {
    list += item.text + ",";
    auto checks = selectChecks(list, allChecks());
    if (!checks) return item.error(llvm::toString(checks.takeError()));
    result.checks = std::move(*checks);
    return Error::success();
  });
}

Error readExcludes(const YamlNode &node, Configuration &result) {
  return forEachText(node, [&](const YamlNode &item) -> Error {
    if (llvm::errorToBool(llvm::GlobPattern::create(item.text).takeError()))
      return item.error(fmt::format("'{}' is not a valid pattern", item.text));
    result.excludes.push_back(item.text);
    return Error::success();
  });
}

Error readFlags(const YamlNode &node, Configuration &result) {
  return forEachText(node, [&](const YamlNode &item) {
    llvm::append_range(result.flags, splitWords(item.text));
    return Error::success();
  });
}

Error readSizes(const YamlNode &node, std::optional<std::array<std::uint64_t, 3>> &result) {
  std::string text = node.text;
  for (const YamlNode &item : node.children) text += (text.empty() ? "" : ",") + item.text;
  result = node.kind == Kind::Map ? std::nullopt : parseSizes(text);
  return result ? Error::success()
                : node.error(node.key + " needs one to three numbers, each at least 1");
}

Error readNumbers(const YamlNode &node, bool mayBeNegative, std::vector<std::int64_t> &result) {
  if (Error error = forEachText(node, [&](const YamlNode &item) -> Error {
        std::int64_t number = item.text == "true";
        if ((item.text != "true" && item.text != "false" &&
             StringRef(item.text).getAsInteger(10, number)) ||
            (number < 0 && !mayBeNegative))
          return item.error(fmt::format("'{}' needs {}", node.key,
                                        mayBeNegative ? "integers" : "integers from 0"));
        result.push_back(number);
        return Error::success();
      }))
    return error;
  return result.empty() ? node.error(fmt::format("'{}' needs a value", node.key))
                        : Error::success();
}

Error readCount(const YamlNode &node, std::optional<std::int64_t> &result) {
  constexpr std::int64_t Largest = std::int64_t(1) << 34;
  std::vector<std::int64_t> numbers;
  if (Error error = readNumbers(node, false, numbers)) return error;
  if (numbers.size() != 1 || numbers[0] > Largest)
    return node.error(fmt::format("'{}' needs one number, up to {}", node.key, Largest));
  result = numbers[0];
  return Error::success();
}

Error readArgument(const YamlNode &node, ArgumentDescription &result) {
  if (node.kind != Kind::Map) return readNumbers(node, true, result.values);
  if (Error error = forEachMember(node, [&](const YamlNode &member) {
        constexpr std::array<std::string_view, 3> keys{"length", "sizes", "strides"};
        if (!llvm::is_contained(keys, member.key))
          return member.error(unknownName("key", member.key, keys));
        return member.key == "length"
                   ? readCount(member, result.length)
                   : readNumbers(member, false,
                                 member.key == "sizes" ? result.sizes : result.strides);
      }))
    return error;
  if (!result.strides.empty() && !result.sizes.empty() &&
      result.strides.size() != result.sizes.size())
    return node.error(fmt::format("'{}' needs as many strides as sizes", node.key));
  return Error::success();
}

Error readKernel(const YamlNode &node, LaunchDescription &launch,
                 std::vector<std::string> &conditions) {
  constexpr std::array<std::string_view, 7> keys{"block",    "grid",      "cluster", "shared",
                                                 "template", "arguments", "assume"};
  if (node.key == "block") return readSizes(node, launch.block);
  if (node.key == "grid") return readSizes(node, launch.grid);
  if (node.key == "cluster") return readSizes(node, launch.cluster);
  if (node.key == "shared") return readCount(node, launch.sharedBytes);
  if (node.key == "arguments")
    return forEachMember(node, [&](const YamlNode &member) {
      return readArgument(member, launch.arguments[member.key]);
    });
  if (!llvm::is_contained(keys, node.key)) return node.error(unknownName("key", node.key, keys));
  return forEachText(node, [&](const YamlNode &item) {
    (node.key == "assume" ? conditions : launch.templateArguments).push_back(item.text);
    return Error::success();
  });
}

Error readKernels(const YamlNode &node, Configuration &result) {
  return forEachMember(node, [&](const YamlNode &kernel) {
    result.kernelLines[kernel.key] = kernel.line;
    return forEachMember(kernel, [&](const YamlNode &member) {
      return readKernel(member, result.kernels[kernel.key], result.kernelConditions[kernel.key]);
    });
  });
}

Error readWrapper(const YamlNode &node, Wrapper &result) {
  // In the order of Wrapper::Kind.
  constexpr std::array<std::string_view, 4> names{"barrier", "warp-barrier", "waits-for-stream",
                                                  "waits-for-device"};
  const YamlNode *pair =
      node.kind == Kind::Map && node.children.size() == 1 ? &node.children.front() : nullptr;
  const std::string &name = pair ? pair->key : node.text;
  const auto found = llvm::find(names, name);
  if (found == names.end()) return node.error(unknownName("meaning", name, names));
  result.kind = static_cast<Wrapper::Kind>(found - names.begin());
  if (!pair) return Error::success();
  if (result.kind != Wrapper::Kind::WaitsForStream) return pair->error(name + " takes no value");
  if (StringRef(pair->text).getAsInteger(10, result.argument) || result.argument == 0)
    return pair->error(name + " needs the position of the stream argument, from 1");
  --result.argument;
  return Error::success();
}

Error readWrappers(const YamlNode &node, Configuration &result) {
  return forEachMember(node, [&](const YamlNode &member) {
    return readWrapper(member, result.wrappers[member.key]);
  });
}

constexpr std::pair<std::string_view, Error (*)(const YamlNode &, Configuration &)> readers[] = {
    {"version", readVersion}, {"checks", readChecks},   {"exclude", readExcludes},
    {"flags", readFlags},     {"kernels", readKernels}, {"wrappers", readWrappers}};

bool matches(StringRef pattern, StringRef relative) {
  pattern = pattern.rtrim('/');
  const bool isAnchored = !pattern.consume_front("**/") && pattern.contains('/');
  if (!pattern.consume_front("./")) pattern.consume_front("/");
  const auto glob = llvm::expectedToOptional(llvm::GlobPattern::create(pattern));
  for (; glob && !relative.empty(); relative = isAnchored ? "" : relative.split('/').second)
    for (StringRef part = relative;; part = part.rsplit('/').first) {
      if (glob->match(part)) return true;
      if (!part.contains('/')) break;
    }
  return false;
}

} // namespace

llvm::Expected<Configuration> Configuration::parse(std::string_view text) {
  auto root = parseYaml(text);
  if (!root) return root.takeError();
  Configuration result;
  // A later version may have keys that this one does not know.
  if (const auto version = std::ranges::find(root->children, "version", &YamlNode::key);
      version != root->children.end())
    if (Error error = readVersion(*version, result)) return error;
  if (Error error = forEachMember(*root, [&](const YamlNode &member) {
        for (const auto &[key, read] : readers)
          if (member.key == key) return read(member, result);
        return member.error(
            unknownName("key", member.key, llvm::to_vector(llvm::make_first_range(readers))));
      }))
    return error;
  return result;
}

bool Configuration::excludesPath(StringRef relative) const {
  return llvm::any_of(excludes, [&](StringRef pattern) { return matches(pattern, relative); });
}

llvm::Expected<const Configuration *> Configurations::in(const std::string &folder) {
  return load(joinPath(folder, ""));
}

llvm::Expected<const Configuration *> Configurations::beside(const std::string &file) {
  auto found = load(file);
  if (found && *found && !((*found)->checks == allChecks() && (*found)->excludes.empty()))
    return llvm::createStringError(
        fmt::format("{}: 'checks' and 'exclude' belong in a folder's .hetcheck.yml",
                    relativePath((*found)->path, canonicalPath("."))));
  return found;
}

std::vector<const Configuration *> Configurations::all() const {
  std::vector<const Configuration *> loaded;
  for (const auto &[prefix, configuration] : files_)
    if (configuration) loaded.push_back(&*configuration);
  return loaded;
}

llvm::Expected<const Configuration *> Configurations::load(const std::string &prefix) {
  if (const auto known = files_.find(prefix); known != files_.end())
    return known->second ? &*known->second : nullptr;
  for (const char *name : {".hetcheck.yml", ".hetcheck.yaml"}) {
    const std::string path = prefix + name;
    if (!llvm::sys::fs::exists(path)) continue;
    const auto fail = [&](std::string_view separator, Error error) {
      return llvm::createStringError(fmt::format("{}{}{}", relativePath(path, canonicalPath(".")),
                                                 separator, llvm::toString(std::move(error))));
    };
    auto text = readText(path, configurationSizeLimit);
    if (!text) return fail(": ", text.takeError());
    auto configuration = Configuration::parse(*text);
    if (!configuration) return fail(":", configuration.takeError());
    configuration->path = path;
    return &files_[prefix].emplace(std::move(*configuration));
  }
  files_.try_emplace(prefix);
  return nullptr;
}

llvm::Expected<const Configuration *> Configurations::of(const std::string &folder) {
  if (folder.empty()) return &defaults_;
  auto own = in(folder);
  return !own || *own ? std::move(own) : of(parentPath(folder));
}

llvm::Expected<const Configuration *> Configurations::excluding(const std::string &file) {
  // From the top, so that a file in an excluded folder is never read.
  for (std::size_t slash = 0; slash < file.size(); slash = file.find('/', slash + 1)) {
    auto configuration = in(file.substr(0, std::max<std::size_t>(slash, 1)));
    if (!configuration ||
        (*configuration && (*configuration)->excludesPath(StringRef(file).substr(slash + 1))))
      return configuration;
  }
  return nullptr;
}

} // namespace hetcheck
