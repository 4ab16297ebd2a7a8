#include "UnseenLaunch.h"

#include <fmt/format.h>

namespace hetcheck {
using namespace clang;
namespace {

constexpr unsigned MaxDepth = 4;

/// The entries for the kernel, the one that wins last.
std::vector<const LaunchDescription *> descriptionsOf(ApiContext &api, const NamedDecl &kernel) {
  std::vector<const LaunchDescription *> found;
  for (const std::string &name : {kernel.getNameAsString(), api.nameOf(kernel).str()})
    if (const auto entry = api.options().launches.find(name); entry != api.options().launches.end())
      found.push_back(&entry->second);
  return found;
}

/// In elements. With no strides, a tensor has no gaps.
std::optional<Int> lengthOf(const ArgumentDescription &tensor) {
  if (tensor.length || tensor.sizes.empty()) return tensor.length;
  Int length = 1;
  for (const auto [axis, size] : llvm::enumerate(tensor.sizes)) {
    if (size == 0) return 0;
    length = tensor.strides.empty() ? length * size : length + Int(size - 1) * tensor.strides[axis];
    length = std::min(length, Int(1) << (AddressBits - 8));
  }
  return length;
}

std::vector<std::int64_t> stridesOf(const ArgumentDescription &tensor) {
  if (!tensor.strides.empty()) return tensor.strides;
  std::vector<std::int64_t> strides(tensor.sizes.size(), 1);
  for (std::size_t axis = strides.size(); axis-- > 1;)
    llvm::MulOverflow(strides[axis], tensor.sizes[axis], strides[axis - 1]);
  return strides;
}

class Describer {
public:
  Describer(ApiContext &api, const FunctionDecl &kernel) : api_(api) {
    for (const LaunchDescription *description : descriptionsOf(api, kernel))
      for (const auto &[name, argument] : description->arguments) unused_[name] = argument;
  }

  void describe(const std::string &name, Argument &argument) {
    if (!argument.term || name.empty()) return;
    if (argument.isAddress) return void(describeAt(name, argument.term, argument.type, {}, 0));
    const auto entry = unused_.find(name);
    if (entry == unused_.end()) return;
    if (const Term value = scalarFor(name, argument.term, argument.type, entry->second)) {
      argument.term = value;
      unused_.erase(entry);
    }
  }

  const std::map<std::string, ArgumentDescription> &unused() const { return unused_; }

private:
  /// Null if the description does not suit the type.
  Term scalarFor(const std::string &name, Term free, QualType type,
                 const ArgumentDescription &given) {
    if (type->isIntegralOrEnumerationType() && given.values.size() == 1)
      return api_.constant(given.values[0]);
    if (type->isRealFloatingType() && given.values.size() == 1)
      return api_.arithmetic().real(static_cast<double>(given.values[0]));
    const ObjectId id = type->isPointerType() ? api_.objectIdOf(free) : 0;
    if (id == 0) return {};
    MemoryObject &object = api_.object(id);
    object.name = name;
    object.elementSize =
        static_cast<std::uint32_t>(api_.sizeOf(ApiContext::elementOf(type->getPointeeType())));
    const std::optional<Int> length = lengthOf(given);
    if (!length) return {};
    object.space = Space::Device;
    object.size = api_.constant(*length * api_.sizeOf(type->getPointeeType()));
    return api_.constant(baseOf(id));
  }

  /// `given` comes from the tensor or the array that this is a part of. Returns whether it was
  /// used.
  bool describePart(const std::string &name, Term address, QualType type, ArgumentDescription given,
                    unsigned depth) {
    if (depth > MaxDepth || type->containsErrors() || type->isDependentType()) return false;
    if (ApiContext::isScalar(type)) {
      if (!type->isPointerType() && given.values.empty()) return false;
      const ScalarType scalar = api_.scalarType(type);
      const Term value = scalarFor(name, api_.peek(address, scalar), type, given);
      if (value) api_.poke(address, value, scalar);
      return bool(value);
    }
    if (const ConstantArrayType *array = api_.context().getAsConstantArrayType(type)) {
      const QualType element = array->getElementType();
      if (given.values.size() != array->getZExtSize()) return false;
      for (const auto [index, value] : llvm::enumerate(given.values))
        describePart(fmt::format("{}[{}]", name, index),
                     address + Int(index) * api_.sizeOf(element), element, {{value}}, depth + 1);
      return true;
    }
    const RecordDecl *record = type->getAsRecordDecl();
    if (!record || !record->isCompleteDefinition() || record->isInvalidDecl() || record->isUnion())
      return false;
    bool isUsed = false;
    for (const FieldDecl *field : record->fields())
      if (!field->isBitField())
        isUsed |= describeAt(name + "." + field->getNameAsString(), address + api_.offsetOf(*field),
                             field->getType(), shareOf(*field, given), depth + 1);
    return isUsed;
  }

  bool describeAt(const std::string &name, Term address, QualType type, ArgumentDescription given,
                  unsigned depth) {
    const auto entry = unused_.find(name);
    if (entry == unused_.end()) return describePart(name, address, type, std::move(given), depth);
    if (describePart(name, address, type, entry->second, depth)) unused_.erase(name);
    return false;
  }

  /// A tensor's pointer gets its length, and the members that are named after them its sizes and
  /// its strides. A struct around one array stands for that.
  static ArgumentDescription shareOf(const FieldDecl &field, const ArgumentDescription &whole) {
    if (field.getType()->isPointerType() || field.getParent()->getNumFields() == 1) return whole;
    if (field.getName().contains_insensitive("stride")) return {stridesOf(whole)};
    if (field.getName().contains_insensitive("size") ||
        field.getName().contains_insensitive("shape"))
      return {whole.sizes};
    return {};
  }

  ApiContext &api_;
  std::map<std::string, ArgumentDescription> unused_;
};

} // namespace

void sizeUnseenLaunch(ApiContext &api, Launch &launch, const NamedDecl &kernel,
                      std::optional<Axes> block) {
  LaunchSizes sizes = api.options().sizes;
  for (const LaunchDescription *description : descriptionsOf(api, kernel)) {
    if (description->block) sizes.block = description->block;
    if (description->grid) sizes.grid = description->grid;
    for (unsigned axis = 0; axis < 3 && description->cluster; ++axis)
      launch.clusterSize[axis] = api.constant((*description->cluster)[axis]);
  }
  for (unsigned axis = 0; axis < 3; ++axis) {
    const std::string suffix = std::string(".") + "xyz"[axis];
    if (block)
      launch.blockSize[axis] = (*block)[axis];
    else
      launch.blockSize[axis] =
          sizes.block ? api.constant((*sizes.block)[axis])
                      : api.freeSize("block" + suffix,
                                     launch.blockLimit != 0 ? launch.blockLimit : MaxGroupSize);
    launch.gridSize[axis] =
        sizes.grid ? api.constant((*sizes.grid)[axis]) : api.freeSize("grid" + suffix, MaxGridSize);
  }
}

Term describeArguments(ApiContext &api, Launch &launch, const FunctionDecl &kernel,
                       std::vector<Argument> &arguments) {
  Describer describer(api, kernel);
  for (const auto [parameter, argument] : llvm::zip(kernel.parameters(), arguments))
    describer.describe(parameter->getNameAsString(), argument);
  for (const auto &[name, argument] : describer.unused())
    launch.gaps.push_back({"the description of '" + name + "' fits none of its parameters"});
  Term sharedBytes;
  for (const LaunchDescription *description : descriptionsOf(api, kernel))
    if (description->sharedBytes) sharedBytes = api.constant(*description->sharedBytes);
  return sharedBytes;
}

} // namespace hetcheck
