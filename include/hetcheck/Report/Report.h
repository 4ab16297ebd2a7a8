// The outcome of checking some files.
#pragma once

#include "hetcheck/Model/Finding.h"

#include <array>
#include <functional>
#include <optional>
#include <string_view>

namespace hetcheck {

enum class FileStatus : std::uint8_t { Checked, Partial, Failed, Skipped };

struct FileVerdict {
  std::string path;
  FileStatus status = FileStatus::Checked;
  std::string reason;
  /// For --dump-model.
  std::string model;
};

/// A repair, and what a second analysis made of it.
struct Fix {
  std::string description;
  std::vector<Edit> edits;
  /// Why it is only a suggestion; empty if it is verified.
  std::string objection;

  bool isVerified() const { return objection.empty(); }
};

struct ReportedFinding : Finding {
  std::string fingerprint;
  /// The fingerprints of the findings that have become its notes.
  std::vector<std::string> members;
  std::optional<Fix> fix;
};

/// Host code that was not followed to its end.
struct ReportedGap {
  std::string path;
  std::string message;
  auto operator<=>(const ReportedGap &) const = default;
};

/// Which part of a run a report covers, counted from 1.
struct Shard {
  std::uint64_t index = 1;
  std::uint64_t count = 1;
};

struct Report {
  std::vector<ReportedFinding> findings;
  std::vector<FileVerdict> files;
  std::vector<KernelVerdict> kernels;
  std::vector<ReportedGap> gaps;
  /// How many findings comments hide, and how many a baseline does.
  std::uint64_t suppressed = 0;
  std::uint64_t baselined = 0;
  /// How many `--fix` has repaired.
  std::uint64_t fixed = 0;
  Shard shard;
  /// What a baseline says of coverage, by positions in `files` and `kernels`.
  std::set<std::size_t> acceptedFiles, acceptedKernels, lostProofs;

  /// The report of one translation unit, in which a kernel has the worst status of its instances.
  static Report ofUnit(FileVerdict file, Analysis analysis);

  void append(Report other);
  /// Sorts everything and keeps one of what several units reported, whatever their order was.
  void normalise();
  void mapPaths(const std::function<std::string(const std::string &)> &map);
  /// Removes the kernels in such files, and the findings that have neither half elsewhere.
  void removePlaces(const std::function<bool(const std::string &)> &isForeign);

  std::size_t count(FileStatus status) const;
  std::size_t count(KernelStatus status) const;
  /// Whether an element of `files` or of `kernels` fails a run with `--strict`.
  bool failsStrictly(const FileVerdict &file) const;
  bool failsStrictly(const KernelVerdict &kernel) const;
  /// The name of an element of `kernels`, with its line if another of its file has that name too.
  std::string labelOf(const KernelVerdict &kernel) const;
};

/// The note on the other half of the fault, or null.
const Note *counterpartOf(const Finding &finding);

/// Such as "partly checked: REASON"; empty unless the file is partial or failed.
std::string shortfallOf(const FileVerdict &file);

/// As the reports spell them, in the order of the enumerators.
inline constexpr std::array<std::string_view, 2> confidenceNames{"certain", "possible"};
inline constexpr std::array<std::string_view, 4> fileStatusNames{"checked", "partial", "failed",
                                                                 "skipped"};
inline constexpr std::array<std::string_view, 4> kernelStatusNames{"proved", "inconclusive",
                                                                   "not-analysed", "faulty"};
inline constexpr std::array<std::string_view, 12> obstacleNames{
    "",     "header", "name",   "syntax",    "removed",  "instance",
    "call", "model",  "launch", "condition", "possible", "limit"};

inline std::string_view nameOf(Confidence value) { return confidenceNames[std::size_t(value)]; }
inline std::string_view nameOf(FileStatus value) { return fileStatusNames[std::size_t(value)]; }
inline std::string_view nameOf(KernelStatus value) { return kernelStatusNames[std::size_t(value)]; }

} // namespace hetcheck
