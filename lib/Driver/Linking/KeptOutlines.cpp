#include "KeptOutlines.h"

#include <llvm/Support/DataExtractor.h>
#include <llvm/Support/EndianStream.h>

namespace hetcheck {
namespace {

class Writer {
public:
  void number(std::uint64_t value) { writer_.write(value); }
  void text(llvm::StringRef value) {
    number(value.size());
    stream_ << value;
  }
  void words(const std::vector<Word> &values) {
    number(values.size());
    writer_.write(llvm::ArrayRef(values));
  }
  std::string take() { return std::move(bytes_); }

private:
  std::string bytes_;
  llvm::raw_string_ostream stream_{bytes_};
  llvm::support::endian::Writer writer_{stream_, llvm::endianness::little};
};

/// The cache has checked the bytes, so they are as they were written.
class Reader {
public:
  explicit Reader(llvm::StringRef bytes) : data_(bytes, /*IsLittleEndian=*/true, sizeof(Word)) {}

  bool isAtEnd() const { return !data_.isValidOffset(offset_); }
  std::uint64_t number() { return data_.getU64(&offset_); }
  llvm::StringRef text() {
    const std::uint64_t size = number();
    return data_.getBytes(&offset_, size);
  }
  std::vector<Word> words() {
    std::vector<Word> values(number());
    data_.getU64(&offset_, values.data(), values.size());
    return values;
  }

private:
  llvm::DataExtractor data_;
  std::uint64_t offset_ = 0;
};

std::string encode(const Outline &outline) {
  // A new member breaks these bindings, so that it cannot be left out.
  const auto &[definitions, declared, included, isHeterogeneous, isOpenClHost, loadsKernels,
               hasMain] = outline;
  Writer writer;
  for (const bool flag : {isHeterogeneous, isOpenClHost, loadsKernels, hasMain})
    writer.number(flag);
  writer.words(declared);
  writer.words(included);
  for (const auto &[name, isExternal, uses] : definitions) {
    writer.text(name.name);
    writer.number(name.scopes.size());
    for (const std::string &scope : name.scopes) writer.text(scope);
    writer.number(isExternal);
    writer.words(uses);
  }
  return writer.take();
}

Outline decode(llvm::StringRef bytes) {
  Reader reader(bytes);
  Outline outline;
  for (bool *flag :
       {&outline.isHeterogeneous, &outline.isOpenClHost, &outline.loadsKernels, &outline.hasMain})
    *flag = reader.number() != 0;
  outline.declared = reader.words();
  outline.included = reader.words();
  while (!reader.isAtEnd()) {
    auto &[name, isExternal, uses] = outline.definitions.emplace_back();
    name.name = reader.text();
    name.scopes.resize(reader.number());
    for (std::string &scope : name.scopes) scope = reader.text();
    isExternal = reader.number() != 0;
    uses = reader.words();
  }
  return outline;
}

} // namespace

KeptOutlines::KeptOutlines(const std::string &cacheFolder, const std::string &root)
    : cache_(cacheFolder), key_(Cache::keyOf({programIdentity(), "outlines", root})),
      entry_(cache_.find(key_)) {
  for (Reader reader(entry_ ? entry_->payload() : ""); !reader.isAtEnd();) {
    const Stamp stamp{reader.number()};
    found_[stamp] = reader.text();
  }
}

Outline KeptOutlines::of(const std::string &text) {
  if (cache_.folder().empty()) return outlineOf(text);
  const Stamp stamp = stampOfText(text);
  if (const auto found = found_.find(stamp); found != found_.end()) {
    used_[stamp] = found->second;
    return decode(found->second);
  }
  Outline outline = outlineOf(text);
  used_[stamp] = encode(outline);
  hasNew_ = true;
  return outline;
}

void KeptOutlines::store() const {
  if (!hasNew_) return;
  Writer writer;
  for (const auto &[stamp, bytes] : used_) {
    writer.number(llvm::to_underlying(stamp));
    writer.text(bytes);
  }
  cache_.store(key_, CacheEntry::encode({}, writer.take()));
}

} // namespace hetcheck
