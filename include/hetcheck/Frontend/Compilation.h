// Everything that decides how one file is parsed.
#pragma once

#include "hetcheck/Frontend/Scan.h"
#include "hetcheck/Frontend/Templates.h"
#include "hetcheck/Frontend/Toolchain.h"

#include <map>

namespace hetcheck {

/// The template of a header counts as a header.
enum class FileKind : std::uint8_t { Other, Source, Header, Fortran };

FileKind kindOfFile(std::string_view path);
/// Whether the extension alone says that this is device code.
bool isDeviceFile(std::string_view path);
bool isOpenClFile(std::string_view path);
/// Whether the name says only that other files include it, as `.inc` does. It may not be C at all.
bool isFragment(std::string_view path);
/// From the name, and from the features of the file with its project headers.
Language chooseLanguage(std::string_view path, Features features, Features definite);

/// The folders among or below those of `flags` that hold system or SDK headers.
std::vector<std::string> libraryFoldersIn(const Flags &flags);

/// Library headers that are read ahead of the file: see Preamble.h.
struct Preamble {
  /// One of a few lists, which many files share.
  std::vector<std::string> common;
  std::vector<std::string> own;

  bool empty() const { return common.empty() && own.empty(); }
};

struct Compilation {
  std::string file;
  Language language = Language::Cxx;
  Features features;
  Flags flags;
  Toolchain toolchain;
  Preamble preamble;
  /// Macros that the project's build files or host code define for this file, but not always. Each
  /// has the values that were seen, in order; an empty one stands for a value that is computed.
  /// A parse takes one only where the file does not parse without it.
  std::map<std::string, std::vector<std::string>> offeredMacros;
  /// What the user gives kernel templates, by plain or qualified name.
  std::map<std::string, std::vector<std::string>> templateArguments;
  std::vector<MadeHeader> madeHeaders;
  /// The project's copies of libraries' headers: those that the parse goes through, and those that
  /// give way to built-in ones.
  std::vector<std::string> vendoredHeaders;
  std::vector<std::string> replacedHeaders;
  /// Texts that are read in place of those on the disk, by canonical path.
  std::map<std::string, std::string> editedFiles;

  /// Whether `offeredMacros` has the name, and all its values.
  bool offers(const std::string &macro) const;
  /// Whether Clang parses its OpenMP directives.
  bool usesOpenMp() const;
  /// The folders of the SDKs or of their built-in stand-ins, in search order.
  std::vector<std::string> sdkFolders() const;
  /// Folders whose headers are library code even when they come by -I.
  std::vector<std::string> libraryFolders() const;
  /// Installed SDK folders that lie on the standard path and must not mix with built-in ones, and
  /// the replaced headers.
  std::vector<std::string> hiddenFolders() const;
  /// Clang's command line, without the program and the file.
  std::vector<std::string> arguments() const;
  /// Words that two commands share only if they parse a file alike.
  std::vector<std::string> identity() const;
};

} // namespace hetcheck
