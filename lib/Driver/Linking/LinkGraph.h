// Which files of a project make one program, judged from their outlines, includes and targets.
// An answer depends on the project alone, and not on which of its files a run is about.
#pragma once

#include "NameIndex.h"
#include "Planner.h"

#include <llvm/ADT/StringMap.h>

namespace hetcheck {

/// Something that a worker asks of the project. A result holds for as long as the answers do.
struct Question {
  /// Each stands for a method of OtherFiles.
  enum class Kind : std::uint8_t {
    Defining,
    Defines,
    LeadsToDevice,
    LeadsToOpenCl,
    Naming,
    KernelFileAt,
    KernelFileWith
  };
  Kind kind = Kind::Defining;
  std::string user;
  LinkName name;
  auto operator<=>(const Question &) const = default;
};

class LinkGraph {
public:
  using Paths = std::vector<std::string>;

  LinkGraph(Planner &planner, std::string cacheFolder)
      : planner_(planner), cacheFolder_(std::move(cacheFolder)) {}

  /// Reads the project of a file now, so that each worker need not.
  void prepare(const std::string &file) { indexFor(file); }
  Paths answer(const Plan &root, const Question &question);

  /// Whether a source with nothing heterogeneous is where a program starts that has such code.
  bool startsProgram(const std::string &file);
  bool hasMain(const std::string &file);
  /// Whether it is a source whose name a directive in its project has. An OpenCL file is none: its
  /// hosts count as its callers.
  bool mayBeIncluded(const std::string &file);
  bool callsOtherFiles(const std::string &file);
  /// The sources whose functions lead to those of `file`, directly or not, the nearest first.
  Paths callersOf(const std::string &file);
  /// The other files that use a function of `file` directly.
  Paths usersOf(const std::string &file, const std::string &function);
  /// The programs that the `main` of this file can be built as, beside the default: one for each of
  /// several folders that define what it calls, and one for each macro that lets it call device
  /// code.
  std::vector<Variant> variantsOf(const std::string &file);

private:
  using Entry = NameIndex::Entry;
  using File = NameIndex::File;
  using Users = std::map<Entry, std::vector<Entry>>;
  /// Who asks: the source that the program is entered in, its variant, and the file of the code.
  struct Asker {
    std::string root, variant, user;
  };

  const NameIndex &indexFor(const std::string &file);
  /// Those of a file and its headers that declare the word.
  const std::vector<const File *> &declaring(const std::string &path, Word word);
  /// Whether a file and the headers that it includes declare the definition, or its class.
  bool isDeclared(const std::string &file, const Entry &entry);
  bool sharesDeclaration(const std::string &user, const Entry &entry);
  /// Those of several definitions of one name that fit best.
  std::vector<Entry> choose(const Asker &asker, const std::vector<Entry> &rivals);
  std::vector<Entry> definitionsOf(const Asker &asker, const LinkName &name);
  /// What a word in a file may stand for.
  const std::vector<Entry> &targetsOf(const File &user, Word word);
  std::vector<Entry> calleesOf(const Entry &entry);
  /// Nothing links to a source with `main`, so only a file that includes it can use it.
  bool isClosed(const File &file);
  /// For each definition that a word stands for somewhere, those that use it so.
  Users &usersByTarget(const NameIndex &index, Word word);
  std::vector<Entry> callersOf(const Entry &entry);
  /// With `isDirect`, only calls from the entries' own sources and from headers count.
  bool leadsToDevice(std::vector<Entry> entries, bool isDirect = false);

  bool leadsToOpenCl(const std::string &file);
  /// With whether each macro is defined already. `reached` is all that a `main` may use.
  std::map<Variant, bool> switchesAmong(const std::vector<Entry> &reached);

  Planner &planner_;
  std::string cacheFolder_;
  std::map<std::string, NameIndex> indexes_;
  std::map<std::pair<const File *, Word>, std::vector<Entry>> targets_;
  std::map<std::pair<const NameIndex *, Word>, Users> users_;
  llvm::StringMap<std::map<Word, std::vector<const File *>>> declaring_;
  /// Entries that are known to lead to no heterogeneous code.
  std::set<Entry> plain_;
};

} // namespace hetcheck
