// SYCL 2020, and the parts of it that Celerity's kernels share.
//
// Implementations lay their classes out differently, so a library object keeps only a handle, in
// its first word, and its state lies behind that. Ranges, ids and vectors hold their elements.
#pragma once

#include "Spelling.h"
#include "hetcheck/Eval/ApiContext.h"

namespace hetcheck::sycl {

/// The terms of a range or id, slowest first.
using Index = std::vector<Term>;

/// What the running kernel's work-items can ask for, beyond what its Launch holds.
struct KernelShape {
  Index offset;
  unsigned subGroupSize = 0;
  /// The kernel requires a sub-group size that could not be worked out.
  bool isSubGroupSizeUnread = false;
  /// Of a hierarchical kernel: the logical range of the work-item scope that is running, and the
  /// positions (Step::order) at which each such scope starts and ends.
  Index logicalRange;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> workItemScopes;
  bool choosesGroupSize = false;
  /// The shared memory behind each `work_group_static`, by the variable's address.
  TermMap<Term> statics;
};

/// What a command group has collected for its command.
struct CommandGroup {
  Term queue, event;
  /// Each with the guard under which it was added.
  std::vector<std::pair<Term, Term>> after;
  std::vector<std::pair<Term, Dependence>> dependences;
  /// The memory of the buffers that it needs while host accessors hold them.
  std::vector<Term> heldBy;
  bool hasCommand = false;
};

/// What the models share.
struct Runtime {
  KernelShape kernel;
  /// By the object of their handler.
  std::map<ObjectId, CommandGroup> groups;
};

/// The result lives as long as the evaluator.
Runtime &addSycl(ApiContext &api);

/// The parts of addSycl.
void addIndices(ApiContext &api);
void addItems(ApiContext &api, Runtime &runtime);
void addGroupFunctions(ApiContext &api, Runtime &runtime);
void addHierarchy(ApiContext &api, Runtime &runtime);
void addValues(ApiContext &api);
void addAtomics(ApiContext &api);
void addAccessors(ApiContext &api);
void addBuffers(ApiContext &api, Runtime &runtime);
void addLaunches(ApiContext &api, Runtime &runtime);
void addQueues(ApiContext &api, Runtime &runtime);
void addMemoryCommands(ApiContext &api, Runtime &runtime);

// Library objects (Sycl.cpp)

/// The address of the n-th word from `address`.
inline Term word(Term address, std::size_t index) { return address + Int(index) * WordType.bytes; }
/// The handle in an object. That of an object made elsewhere leads to unknown state.
Term handleIn(ApiContext &api, Term object);
/// Whether state lies behind a handle that no model made.
bool isForeign(ApiContext &api, Term handle);
/// Where a call's aggregate result goes, also if it is returned by reference.
Term resultPlace(Call &call);
/// Makes the call's result, or the object being constructed, hold `handle`.
Outcome giveHandle(Call &call, Term handle);
bool returnsReference(const Call &call);
/// A name for messages, from the variable that `call` constructs.
std::string nameOfConstructed(Call &call, llvm::StringRef otherwise);
enum class Property : std::uint8_t { InOrder, InitializeToIdentity };
/// The condition that the call is given a list with that property.
Term hasProperty(Call &call, Property property);

// Ranges and ids (Indices.cpp)

/// Whether a class is a range or an id.
bool isIndex(llvm::StringRef className);
/// The number of dimensions of a range, id, item or the like.
unsigned rankOf(clang::QualType type);
Index readIndex(ApiContext &api, Term address, unsigned rank);
Index readIndex(ApiContext &api, const Argument &argument);
void writeIndex(ApiContext &api, Term address, const Index &index);
/// Marks a value as a term of an index with several.
Term alongAxis(Term value, std::size_t axis, std::size_t rank);
Term product(ApiContext &api, const Index &index);
Term linearIndex(ApiContext &api, const Index &index, const Index &extents);
/// Answers a query that gives either a whole index or the term that its argument names.
Outcome giveIndex(Call &call, unsigned rank, llvm::function_ref<Term(unsigned)> term);
Outcome giveIndex(Call &call, const Index &index);

// Work-items (Items.cpp)

/// The terms of the work-item's global id.
Index globalId(ApiContext &api, const Runtime &runtime, unsigned rank);
/// The terms of an item, whose class is `type`.
Index idOfItem(ApiContext &api, const Runtime &runtime, Term item, clang::QualType type);
/// The width of the running kernel's sub-groups.
unsigned subGroupSize(ApiContext &api, Runtime &runtime);

// Pointers (Values.cpp)

/// What a pointer, multi_ptr, smart pointer or iterator points at; null for anything else.
Term pointerOf(ApiContext &api, const Argument &argument);
clang::QualType pointeeOf(const Argument &argument);

// Accessors and buffers (Accessors.cpp, Buffers.cpp)

/// The elements of a buffer or accessor.
struct View {
  /// The first element of the whole.
  Term origin;
  /// Of the whole; the part that is accessed; where that part starts.
  Index shape, range, offset;
  /// The handle of the SYCL buffer that owns the elements; 0 if there is none.
  Term owner;
};
/// A handle to a new view, made at the current site.
Term newView(ApiContext &api, const View &view);
/// The view in a buffer or accessor whose class is `type`.
View viewIn(ApiContext &api, Term object, clang::QualType type);
/// The number of dimensions of a buffer or accessor.
unsigned viewRank(clang::QualType type);
/// A view of all of a new object.
View allocateView(ApiContext &api, Space space, llvm::StringRef name, clang::QualType element,
                  const Index &shape, Fill fill);
/// Gives a buffer with no name of its own the one by which `expression` knows it.
void nameBuffer(ApiContext &api, const View &view, const clang::Expr *expression);
ByteRange bytesOf(ApiContext &api, const View &view, clang::QualType element);
/// Makes the command of a handler use a buffer.
void require(ApiContext &api, CommandGroup &group, const View &view, bool writes);
/// The same for an accessor that is given to a command.
void require(ApiContext &api, CommandGroup &group, const Argument &accessor);
/// Counts a further copy of an accessor, or with -1 one less, if it is for the host.
void countHostAccessor(ApiContext &api, Term accessor, clang::QualType type, Int change);
/// The host data behind a view's buffer; 0 if it has none.
Term hostDataOf(ApiContext &api, const View &view);

// Commands (Queues.cpp)

/// The group of a handler.
CommandGroup &groupOf(ApiContext &api, Runtime &runtime, Term handler);
/// Runs a command group function with a new handler, which `prepare` sees first. False if the
/// function has no body here.
bool runCommandGroup(ApiContext &api, const Argument &function,
                     llvm::function_ref<void(Term)> prepare);
/// Emits the command that `make` describes for a call on a handler or queue, and gives its event.
Outcome submit(Call &call, Runtime &runtime, llvm::function_ref<Command(CommandGroup &)> make);
/// The words in which findings name SYCL's repairs.
extern const Advice SyclAdvice;

// Kernels (Launches.cpp, Kernels.cpp)

/// The index space of a launch. `local` is empty for a plain range.
struct IndexSpace {
  Index global, local, offset;
};
IndexSpace indexSpaceOf(Call &call);
/// Evaluates the kernel that a call launches; nothing if it has no body here.
std::optional<std::size_t> launchKernel(Call &call, Runtime &runtime, const IndexSpace &space);
/// Evaluates a functor that nothing is seen to submit, as an entry point with free sizes.
void runUnseenFunctor(ApiContext &api, Runtime &runtime, std::size_t kernel,
                      const clang::CXXMethodDecl &body);
/// A reduction into `size` bytes, which a launch then finds among its arguments.
Outcome giveReduction(Call &call, Term address, Term size);

/// Whether a class could be a kernel or task: a lambda, or the program's own functor.
bool isFunctor(ApiContext &api, clang::QualType type);
/// Declares the kernels that a function launches.
void surveyKernels(ApiContext &api, const clang::FunctionDecl &function);
/// Declares the kernel, if the function is the call operator of a class that takes a work-item.
std::optional<std::size_t> declareFunctor(ApiContext &api, const clang::FunctionDecl &function);
/// Declares the kernel that `launcher` is given, and returns its index.
std::size_t declareKernel(ApiContext &api, const clang::FunctionDecl &launcher,
                          clang::QualType functor, llvm::StringRef otherwise);
/// What a kernel's `reqd_sub_group_size` asks for: nothing if it has none, 0 if it is not known.
std::optional<unsigned> requiredSubGroupSize(ApiContext &api, const clang::CXXMethodDecl &kernel);

} // namespace hetcheck::sycl
