// Which of the host's bytes have a copy on a device, and the transfers between the two.
//
// A kernel is evaluated on the host's addresses, and its accesses are then moved to the copies. So
// the copy of an object keeps its bytes at the same offsets, and no pointer needs translating.
#pragma once

#include "Items.h"
#include "Work.h"

namespace hetcheck::directives {

struct MapItem : Item {
  bool copiesTo = false, copiesFrom = false;
  bool always = false, deletes = false;
  /// Whether something else is known to have mapped it.
  bool isPresent = false;
  bool clears = false;
};

class DataEnvironment {
public:
  explicit DataEnvironment(ApiContext &api) : api_(api) {}

  /// The items are those of one directive, whose reference counts change together.
  void enter(Term device, std::span<const MapItem> items, Work &work);
  void exit(Term device, std::span<const MapItem> items, Work &work);
  void update(Term device, const MapItem &item, Work &work);
  /// Gives a variable the copy that it has had from the start.
  void declare(Term device, const Item &variable);
  /// Makes the program's own device memory the copy of `item`, until `exit` deletes it. False if
  /// that cannot be followed.
  bool associate(Term device, const MapItem &item, Term copy);

  /// Whether any part of the object at `address` may have a copy.
  bool hasCopy(Term device, Term address);
  Term isPresent(Term device, Term address);
  /// The address of the copy, or else `address`.
  Term deviceAddress(Term device, Term address);
  /// Moves a launch's accesses to the copies of the objects that have one.
  void redirect(Term device, std::size_t launch);

private:
  struct Section {
    /// The end is null if it is not known.
    Term begin, end;
    /// The address of its reference count.
    Term count;
  };
  /// What is known of one object on one device. The address of its copy, or 0, and the counts lie
  /// in the evaluator's memory, so that branches and loops merge them.
  struct Table {
    ObjectId host = 0;
    Term copy;
    std::vector<Section> sections;
    /// All that `copy` has held.
    std::vector<Term> copies;
    bool isPermanent = false, hasMembers = false, isWritten = false;
    /// Whether code or sections that were not followed may have mapped or filled it.
    bool isDoubtful = false;
  };
  /// An item, within one of the objects that it may lie in.
  struct Part {
    Table *table = nullptr;
    const MapItem *item = nullptr;
    Term condition, begin, end;
  };

  std::vector<Part> partsOf(Term device, std::span<const MapItem> items);
  Table &tableOf(Term device, ObjectId host);
  void noteUnfollowedCode();
  void doubt(Table &table);
  void markInitialised(const Table &table);
  Term current(Term address);
  Term holds(const Section &section, const Part &part);
  Term isPresent(const Part &part);
  void retain(const Part &part);
  void addSection(const Part &part);
  void create(const Part &part);
  void release(const Part &part);
  void transfer(const Part &part, bool toDevice, Work &work);

  ApiContext &api_;
  /// By the host's object and the id of the device's term.
  std::map<std::pair<ObjectId, std::uint32_t>, Table> tables_;
  /// What unfollowed code has been given in the current run, as far as its events have been read.
  std::set<ObjectId> exposed_;
  bool allAreExposed_ = false, globalsAreExposed_ = false;
  std::size_t run_ = 0, eventsRead_ = 0;
};

} // namespace hetcheck::directives
