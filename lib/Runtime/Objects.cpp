#include "Objects.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <exception>
#include <span>

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <sched.h>

namespace hetcheck::runtime {

// The linker defines these two.
[[gnu::visibility("hidden")]] extern const char shimBegin[] __asm__("__ehdr_start");
[[gnu::visibility("hidden")]] extern const char shimCodeEnd[] __asm__("_etext");

namespace {

template <typename Type> const Type *at(std::uintptr_t address) {
  return reinterpret_cast<const Type *>(address); // NOLINT(performance-no-int-to-ptr)
}

/// Version records are chained by distances in bytes, and 0 ends a chain.
template <typename Type> const Type *follow(const void *record, std::size_t distance) {
  return distance != 0 ? at<Type>(reinterpret_cast<std::uintptr_t>(record) + distance) : nullptr;
}

class DynamicSection {
public:
  DynamicSection(std::uintptr_t bias, const ElfW(Dyn) * first) : bias_(bias) {
    std::size_t count = 0;
    while (first && first[count].d_tag != DT_NULL) ++count;
    entries_ = {first, count};
  }

  std::vector<std::string> names(ElfW(Sxword) tag) const {
    std::vector<std::string> found;
    for (const ElfW(Dyn) &entry : entries_)
      if (entry.d_tag == tag) found.emplace_back(table<char>(DT_STRTAB) + entry.d_un.d_val);
    return found;
  }

  /// The symbol's index, if a relocation names it; else 0.
  std::size_t findImport(const char *symbol) const {
    const auto *symbols = table<ElfW(Sym)>(DT_SYMTAB);
    const char *strings = table<char>(DT_STRTAB);
    for (const auto &list : {relocations(DT_JMPREL, DT_PLTRELSZ), relocations(DT_RELA, DT_RELASZ)})
      for (const ElfW(Rela) &relocation : list)
        if (const std::size_t index = ELF64_R_SYM(relocation.r_info);
            index != 0 && std::strcmp(strings + symbols[index].st_name, symbol) == 0)
          return index;
    return 0;
  }

  /// Empty if the symbol has none.
  const char *versionOf(std::size_t symbol) const {
    constexpr unsigned numberMask = 0x7FFF;
    const auto *numbers = table<ElfW(Versym)>(DT_VERSYM);
    const unsigned number = numbers ? numbers[symbol] & numberMask : VER_NDX_GLOBAL;
    if (number <= VER_NDX_GLOBAL) return "";
    const char *strings = table<char>(DT_STRTAB);
    for (const auto *file = table<ElfW(Verneed)>(DT_VERNEED); file;
         file = follow<ElfW(Verneed)>(file, file->vn_next))
      for (const auto *need = follow<ElfW(Vernaux)>(file, file->vn_aux); need;
           need = follow<ElfW(Vernaux)>(need, need->vna_next))
        if ((need->vna_other & numberMask) == number) return strings + need->vna_name;
    for (const auto *own = table<ElfW(Verdef)>(DT_VERDEF); own;
         own = follow<ElfW(Verdef)>(own, own->vd_next))
      if (own->vd_ndx == number && own->vd_aux != 0)
        return strings + follow<ElfW(Verdaux)>(own, own->vd_aux)->vda_name;
    return "";
  }

  template <typename Type> const Type *table(ElfW(Sxword) tag) const {
    const std::uintptr_t address = value(tag);
    if (address == 0) return nullptr;
    // The loader has added the bias to some entries, and only where the section is writable.
    return at<Type>(address < bias_ ? address + bias_ : address);
  }

private:
  std::uintptr_t value(ElfW(Sxword) tag) const {
    const auto entry = std::ranges::find(entries_, tag, &ElfW(Dyn)::d_tag);
    return entry != entries_.end() ? entry->d_un.d_val : 0;
  }

  std::span<const ElfW(Rela)> relocations(ElfW(Sxword) tag, ElfW(Sxword) sizeTag) const {
    return {table<ElfW(Rela)>(tag), value(sizeTag) / sizeof(ElfW(Rela))};
  }

  std::uintptr_t bias_;
  std::span<const ElfW(Dyn)> entries_;
};

struct Mapping {
  std::uintptr_t begin = UINTPTR_MAX;
  std::uintptr_t end = 0;
  const ElfW(Dyn) *dynamic = nullptr;

  explicit Mapping(const dl_phdr_info &object) {
    for (const ElfW(Phdr) &segment : std::span(object.dlpi_phdr, object.dlpi_phnum)) {
      const std::uintptr_t address = object.dlpi_addr + segment.p_vaddr;
      if (segment.p_type == PT_DYNAMIC) dynamic = at<ElfW(Dyn)>(address);
      if (segment.p_type != PT_LOAD) continue;
      begin = std::min(begin, address);
      end = std::max(end, address + segment.p_memsz);
    }
  }
};

/// How many threads are in `visitObjects`, or -1 during a fork. A child would inherit the loader's
/// lock from such a thread and never get it back, so a fork waits for them.
constinit std::atomic<int> visitors = 0;
/// Other handlers of the fork run on this thread, and may call a hook.
[[gnu::tls_model("initial-exec")]] constinit thread_local bool isForking = false;

[[gnu::constructor]] void watchForks() {
  const auto shut = [] {
    for (int none = 0; !visitors.compare_exchange_weak(none, -1); none = 0) sched_yield();
    isForking = true;
  };
  const auto open = [] {
    isForking = false;
    visitors = 0;
  };
  pthread_atfork(shut, open, open);
}

void addVisitor() {
  for (int count = visitors; count < 0 || !visitors.compare_exchange_weak(count, count + 1);
       count = visitors)
    sched_yield();
}

/// Visits objects until `visit` returns true. None is unloaded meanwhile.
template <typename Visit> void visitObjects(const Visit &visit) {
  struct Walk {
    const Visit &visit;
    std::exception_ptr failure;
  } walk{visit};
  if (!isForking) addVisitor();
  dl_iterate_phdr(
      [](dl_phdr_info *object, std::size_t, void *state) -> int {
        try {
          return static_cast<Walk *>(state)->visit(*object);
        } catch (...) {
          // The loader holds a lock here.
          static_cast<Walk *>(state)->failure = std::current_exception();
          return 1;
        }
      },
      &walk);
  if (!isForking) --visitors;
  if (walk.failure) std::rethrow_exception(walk.failure);
}

} // namespace

bool LoadedObject::needs(const LoadedObject &other) const {
  return std::ranges::any_of(needed, [&](const std::string &name) {
    return name == other.soname || name == other.path || other.path.ends_with('/' + name);
  });
}

LoadedObjects loadedObjects() {
  LoadedObjects objects;
  visitObjects([&](const dl_phdr_info &object) {
    const Mapping mapping(object);
    const DynamicSection section(object.dlpi_addr, mapping.dynamic);
    const std::vector<std::string> sonames = section.names(DT_SONAME);
    objects.push_back({object.dlpi_name, sonames.empty() ? "" : sonames.front(),
                       section.names(DT_NEEDED), mapping.begin, mapping.end});
    return false;
  });
  return objects;
}

const LoadedObject *objectAt(const LoadedObjects &objects, const void *address) {
  for (const LoadedObject &object : objects)
    if (object.holds(address)) return &object;
  return nullptr;
}

std::optional<std::string> importedVersion(const LoadedObject &object, const char *symbol) {
  std::optional<std::string> version;
  visitObjects([&](const dl_phdr_info &candidate) {
    if (object.path != candidate.dlpi_name) return false;
    const Mapping mapping(candidate);
    if (mapping.begin != object.begin) return false;
    const DynamicSection section(candidate.dlpi_addr, mapping.dynamic);
    if (const std::size_t index = section.findImport(symbol)) version = section.versionOf(index);
    return true;
  });
  return version;
}

bool hasVersion(const void *function) {
  Dl_info info{};
  void *symbol = nullptr;
  void *map = nullptr;
  if (!dladdr1(function, &info, &symbol, RTLD_DL_SYMENT) || !symbol ||
      !dladdr1(function, &info, &map, RTLD_DL_LINKMAP))
    return false;
  const auto &object = *static_cast<const link_map *>(map);
  const DynamicSection section(object.l_addr, object.l_ld);
  return *section.versionOf(static_cast<const ElfW(Sym) *>(symbol) -
                            section.table<ElfW(Sym)>(DT_SYMTAB)) != 0;
}

std::uint64_t unloadCount() {
  std::uint64_t count = 0;
  visitObjects([&](const dl_phdr_info &object) {
    count = object.dlpi_subs;
    return true;
  });
  return count;
}

bool isInShim(const void *code) {
  const auto address = reinterpret_cast<std::uintptr_t>(code);
  return address >= reinterpret_cast<std::uintptr_t>(shimBegin) &&
         address < reinterpret_cast<std::uintptr_t>(shimCodeEnd);
}

} // namespace hetcheck::runtime
