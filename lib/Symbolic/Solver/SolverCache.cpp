#include "hetcheck/Symbolic/SolverCache.h"

#include <llvm/Support/DataExtractor.h>
#include <llvm/Support/EndianStream.h>

#include <utility>

namespace hetcheck {
namespace {

/// These are for a version of the file that may come back, as after a trial of a repair.
constexpr std::size_t MaxSpareResults = 4096;

} // namespace

const std::string *SolverCache::find(const Key &key) {
  const auto found = entries_.find(key);
  if (found == entries_.end()) return nullptr;
  // One that another file left in memory is new to this one.
  hasGrown_ |= std::exchange(found->second.use, Use::Needed) == Use::None;
  return &found->second.result;
}

const std::string &SolverCache::add(const Key &key, std::string result) {
  hasGrown_ = true;
  return (entries_[key] = {std::move(result), Use::Needed}).result;
}

std::string SolverCache::save() {
  std::string saved;
  llvm::raw_string_ostream stream(saved);
  llvm::support::endian::Writer writer(stream, llvm::endianness::little);
  std::size_t spare = 0;
  for (auto &[key, entry] : entries_) {
    const Use use = std::exchange(entry.use, Use::None);
    if (!hasGrown_ || use == Use::None || (use == Use::Loaded && ++spare > MaxSpareResults))
      continue;
    writer.write<std::uint64_t>({key[0], key[1], entry.result.size()});
    stream << entry.result;
  }
  hasGrown_ = false;
  return saved;
}

void SolverCache::load(std::string_view saved) {
  llvm::DataExtractor bytes(llvm::StringRef(saved), /*IsLittleEndian=*/true, 0);
  llvm::DataExtractor::Cursor cursor(0);
  while (cursor && !bytes.eof(cursor)) {
    const Key key{bytes.getU64(cursor), bytes.getU64(cursor)};
    const llvm::StringRef result = bytes.getBytes(cursor, bytes.getU64(cursor));
    if (cursor) entries_[key] = {result.str(), Use::Loaded};
  }
  llvm::consumeError(cursor.takeError());
}

} // namespace hetcheck
