// Makes the directives of OpenMP and OpenACC move the data that they leave behind.
#include "Pragma.h"
#include "Proposer.h"

#include <fmt/format.h>

namespace hetcheck::repair {
using namespace clang;
namespace {

/// A way to map data, and the ways that also bring it back, or also take it along.
struct Motion {
  StringRef word, withDownload, withUpload;
};
constexpr std::array<Motion, 11> Motions{{{"to", "tofrom", ""},
                                          {"alloc", "from", "to"},
                                          {"from", "", "tofrom"},
                                          {"tofrom", "", ""},
                                          {"release", "from", ""},
                                          {"delete", "copyout", ""},
                                          {"copyin", "copy", ""},
                                          {"create", "copyout", "copyin"},
                                          {"copyout", "", "copy"},
                                          {"copy", "", ""},
                                          {"present", "", ""}}};

/// One entry in the list of a clause that maps data.
struct Item {
  Clause clause;
  Passage passage;
  bool isExit = false;

  bool isOpenMp() const { return clause.name.text() == "map"; }
  const Passage &word() const { return isOpenMp() ? clause.modifier : clause.name; }
  std::string variable() const { return StringRef(passage.text()).split('[').first.trim().str(); }
};

std::vector<Item> itemsOf(const Pragma &pragma) {
  std::vector<Item> items;
  for (const Clause &clause : pragma.clauses)
    if (llvm::is_contained({"map", "self", "host", "device"}, clause.name.text()) ||
        std::ranges::count(Motions, clause.name.text(), &Motion::word) != 0)
      for (const Passage &passage : clause.items)
        items.push_back({clause, passage, pragma.find("exit") != nullptr});
  return items;
}

std::vector<Item> itemsIn(const FileText &file) {
  std::vector<Item> items;
  for (unsigned line = 1; line <= file.lineCount(); ++line)
    if (const std::optional<Pragma> pragma = Pragma::on(file, line))
      llvm::append_range(items, itemsOf(*pragma));
  return items;
}

/// The other arrays of the directive have the same slip, and so have the file's other directives.
///   #pragma omp target data map(to : depth[points])      // for depth[:points]
void makeSections(Proposer &proposer, const Pragma &pragma) {
  const auto isElement = [](const Item &each) {
    const std::string text = each.passage.text();
    return StringRef(text).count('[') == 1 && text.ends_with(']') &&
           !StringRef(text).contains(':') && !text.ends_with("[0]");
  };
  std::set<std::string> arrays;
  for (const Item &item : itemsOf(pragma))
    if (isElement(item)) arrays.insert(item.variable());
  Editor editor;
  for (const Item &item : itemsIn(*pragma.clauses.front().whole.file))
    if (isElement(item) && arrays.contains(item.variable())) {
      const std::size_t at = item.passage.begin + item.passage.text().find('[') + 1;
      editor.replace({item.passage.file, at, at}, ":");
    }
  proposer.offer(editor, "map whole arrays, and not the element past the end", Effect::Changes);
}

class Mappings {
public:
  Mappings(Proposer &proposer, const remedy::Copy &remedy, bool isOpenAcc)
      : proposer_(proposer), code_(proposer.code), remedy_(remedy), isOpenAcc_(isOpenAcc),
        name_(proposer.program.objects[remedy.host].name) {}

  void run() {
    const std::vector<Pragma> around =
        pragmasAround(code_.spotAt(remedy_.link ? remedy_.link->site : remedy_.producer->site));
    if (around.empty()) return;
    makeSections(proposer_, around.front());
    std::vector<Item> items = itemsOf(around.front());
    const auto isNamed = [&](const Item &item) { return item.variable() == name_; };
    if (llvm::any_of(items, isNamed))
      std::erase_if(items, std::not_fn(isNamed));
    else
      addClause(around.front());
    for (const Item &item : items) {
      addLength(item);
      if (!around.front().find("enter")) changeMotion(item);
      for (const Item &other : itemsIn(*item.passage.file))
        if (other.isExit && other.variable() == item.variable()) changeMotion(other);
      addUpdate(item);
    }
  }

private:
  //   #pragma omp target
  //   errors += check();                           // counts in a copy of its own
  void addClause(const Pragma &region) {
    if (!remedy_.isToDevice && name_.find(' ') == std::string::npos)
      offer(Editor().replace(
          region.clauses.back().whole.finish(),
          fmt::format(fmt::runtime(isOpenAcc_ ? " copy({})" : " map(tofrom : {})"), name_)));
  }

  //   #pragma omp target map(tofrom : votes)       // maps the pointer, and not what it points at
  void addLength(const Item &item) {
    const Site *site = proposer_.program.objects[remedy_.host].site;
    const Spot allocation = code_.spotAt(site);
    const auto *call = allocation.innermost<CallExpr>();
    const auto *creation = allocation.innermost<CXXNewExpr>();
    const Expr *count = creation ? creation->getArraySize().value_or(nullptr) : nullptr;
    if (const auto *bytes = call && calleeNameOf(*call) == "malloc"
                                ? dyn_cast<BinaryOperator>(&bare(*call->getArg(0)))
                                : nullptr;
        bytes && bytes->getOpcode() == BO_Mul &&
        isa<UnaryExprOrTypeTraitExpr>(bare(*bytes->getRHS())))
      count = bytes->getLHS();
    if (count && item.passage.text() == item.variable() && code_.spotAt(remedy_.producer->site) &&
        code_.spotAt(remedy_.producer->site).canName(*count, allocation))
      offer(
          Editor().replace(item.passage.finish(), "[:" + allocation.source->textOf(*count) + "]"));
  }

  void changeMotion(const Item &item) {
    const auto motion = std::ranges::find(Motions, item.word().text(), &Motion::word);
    if (motion == Motions.end()) return;
    std::string word = (remedy_.isToDevice ? motion->withUpload : motion->withDownload).str();
    if (item.isOpenMp() && word == "copyout") word = "from";
    if (word.empty()) return;
    const std::vector<Passage> &list = item.clause.items;
    Editor editor;
    if (list.size() == 1) return offer(editor.replace(item.word(), word));
    if (item.passage.begin == list.front().begin)
      editor.replace({item.passage.file, item.passage.begin, list[1].begin}, "");
    else
      removeFromList(editor, item.passage);
    offer(editor.replace(item.clause.whole.finish(),
                         fmt::format(fmt::runtime(item.isOpenMp() ? " map({} : {})" : " {}({})"),
                                     word, item.passage.text())));
  }

  void addUpdate(const Item &item) {
    const char *update = isOpenAcc_ ? remedy_.isToDevice ? "acc update device" : "acc update self"
                         : remedy_.isToDevice ? "omp target update to"
                                              : "omp target update from";
    constexpr std::size_t MaxSlots = 3;
    const std::vector<Slot> slots = code_.slotsBetween(
        remedy_.isToDevice ? remedy_.link->site : remedy_.producer->site, remedy_.use);
    for (const Slot &slot : llvm::ArrayRef(slots).take_front(MaxSlots))
      offer(Editor().insert(slot, {fmt::format("#pragma {}({})", update, item.passage.text())}));
  }

  void offer(const Editor &editor) {
    proposer_.offer(
        editor, fmt::format("copy '{}' {}", name_, remedy_.isToDevice ? "to the device" : "back"),
        Effect::Changes);
  }

  Proposer &proposer_;
  Code &code_;
  const remedy::Copy &remedy_;
  bool isOpenAcc_;
  const std::string &name_;
};

} // namespace

void propose(Proposer &proposer, const remedy::Section &remedy) {
  const std::vector<Pragma> around = pragmasAround(proposer.code.spotAt(remedy.directive));
  if (!around.empty()) makeSections(proposer, around.front());
}

void proposeMapping(Proposer &proposer, const remedy::Copy &remedy, bool isOpenAcc) {
  Mappings(proposer, remedy, isOpenAcc).run();
}

} // namespace hetcheck::repair
