// One description of a directive of OpenMP or OpenACC, in OpenMP's terms: a gang is a team, and
// workers and vector lanes are threads.
#pragma once

#include <clang/AST/Expr.h>

#include <optional>
#include <string>
#include <vector>

namespace clang {
class OMPExecutableDirective;
class OpenACCConstructStmt;
} // namespace clang

namespace hetcheck::directives {

using Expressions = std::vector<const clang::Expr *>;

/// A list item of a clause that maps data or transfers it.
struct Mapping {
  const clang::Expr *item = nullptr;
  bool copiesTo = false, copiesFrom = false;
  bool always = false, deletes = false;
  /// A new copy is all zeros.
  bool clears = false;
  /// Something else has mapped it.
  bool isPresent = false;
  /// The compiler has added it.
  bool isImplicit = false;
  /// It only says that the region uses the variable itself, in the copy that it has if it has one.
  bool mapsNothing = false;
  /// A user's mapper may map and transfer all that it leads to.
  bool hasMapper = false;
  /// A pointer with no section also stands for the array that it points to.
  ///   #pragma acc exit data delete(field)
  bool dropsPointee = false;
};

struct AtomicUpdate {
  const clang::Expr *place = nullptr, *operand = nullptr;
  /// What else it evaluates, what gets the place's value, and what gets the result of its test.
  const clang::Expr *desired = nullptr, *value = nullptr, *outcome = nullptr;
  bool onlyReads = false, compares = false, fences = false;
  /// It adds `operand`, or 1 if that is null.
  bool adds = false;
  bool givesOldValue = false;
};

struct Directive {
  enum class Kind : std::uint8_t {
    Construct, ///< starts teams or threads or shares work out, as its flags say
    Single,
    Masked,
    Critical,
    Barrier,
    Flush,
    Atomic,
    Plain, ///< its body just runs
    Data,
    EnterData,
    ExitData,
    Update,
    Other ///< it has no meaning on a device
  };
  Kind kind = Kind::Other;
  const clang::Stmt *statement = nullptr;
  /// Null for a directive that stands alone.
  const clang::Stmt *body = nullptr;
  /// In quotes: "'omp parallel for'".
  std::string name;

  bool isOffloaded = false, isTeams = false, isParallel = false, isSimd = false;
  /// Its work is shared out among the teams, among the threads, or among whichever come next.
  bool isDistribute = false, isWorksharing = false, isGenericLoop = false;
  bool isBoundToThread = false;
  /// Its iterations may run at once wherever it stands.
  bool isIndependent = false;
  bool waitsAtEnd = true, copiesPrivate = false;
  const clang::Expr *teamCount = nullptr, *threadLimit = nullptr, *threadCount = nullptr;
  /// It has one thread where one of these is false.
  Expressions threadConditions;
  /// The thread that runs a Masked; null for the first.
  const clang::Expr *filter = nullptr;
  std::string criticalName;
  AtomicUpdate atomic;

  /// How many loops it applies to.
  std::size_t depth = 0;
  bool isStatic = true;
  /// How many iterations in a row go to one thread, and to one team; null if nothing says.
  const clang::Expr *threadChunk = nullptr, *teamChunk = nullptr;

  Expressions privates, firstPrivates, lastPrivates, reductions;
  /// Its reductions take in all teams where its loop does, though it does not start them.
  bool reducesOverTeams = false;
  /// Each with its step, which is null for 1.
  std::vector<std::pair<const clang::Expr *, const clang::Expr *>> linears;
  /// Each thread has its own copy of the scalars that it assigns, with no clause to say so.
  bool privatisesScalars = false;
  /// All that its clauses hold, and what of that it reads.
  std::vector<const clang::Stmt *> operands, readOperands;

  std::vector<Mapping> mappings;
  /// Within its body these stand for their copies on the device.
  Expressions translated;
  /// The scalars that no clause lists are the host's too, or come back with new values.
  bool mapsScalars = false, returnsScalars = false;
  /// Null for the default device, and for always.
  const clang::Expr *device = nullptr, *condition = nullptr;
  bool isDeferred = false;

  clang::SourceLocation location() const { return statement->getBeginLoc(); }
};

Directive lower(const clang::OMPExecutableDirective &source);
Directive lower(const clang::OpenACCConstructStmt &source);
/// Nothing if it is no directive.
std::optional<Directive> directiveOf(const clang::Stmt *statement);

/// The regions that an offloaded construct runs as, one after another.
std::vector<Directive> regionsOf(const clang::OpenACCConstructStmt &source);

} // namespace hetcheck::directives
