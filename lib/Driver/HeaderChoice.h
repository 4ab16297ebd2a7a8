// Which of a project's files an include means, where the flags do not say.
#pragma once

#include "BuildFiles/BuildFiles.h"
#include "Tree.h"
#include "hetcheck/Frontend/Inputs.h"
#include "hetcheck/Frontend/Templates.h"

namespace hetcheck {

/// The headers that hetcheck has built in, and how each stands to a file of that name in a project.
class BuiltinHeaders {
public:
  /// Where the copy was found.
  struct Copy {
    /// As the include spells it.
    std::string name;
    std::string folder;
    std::string includer;
    /// Whether the include is quoted, or the build names the folder.
    bool isMeant = false;
    bool isThirdParty = false;
    Stamp stamp{};
    /// Whether the project is the very library that the header is named after.
    bool isProduct = false;
  };

  enum class Winner : std::uint8_t {
    Builtin,
    /// The project's own header.
    Own,
    /// A copy of the library, which is being read already and cannot be mixed with another.
    Library
  };

  BuiltinHeaders();

  bool contains(std::string_view name) const { return headers_.contains(name); }
  /// Whether it lies on the search path behind all the project's folders.
  bool comesLast(std::string_view name) const;
  Winner choose(const Copy &copy) const;

private:
  struct Header {
    /// Its folder of lib/Frontend/builtin.
    std::string_view family;
    std::string_view text;
  };

  std::map<std::string, Header, std::less<>> headers_;
};

/// Whether a tree's header of this name is a stand-in for another platform.
bool isPlatformHeader(std::string_view name);
/// Projects keep a copy of such a header among their own, wherever they like.
bool isTestFramework(std::string_view name);
/// Whether the build calls the project by the name of the header, or of its first folder.
bool isProductOf(const Facts &facts, std::string_view header);

/// A header that the build would make. Its `path` is left empty.
struct Recipe {
  MadeHeader header;
  /// Where in the project it belongs.
  std::string folder;
};

/// The nearest to `from` of the ways to make a header that an include of `name` could find.
std::optional<Recipe> findRecipe(const std::string &name, const std::string &from,
                                 const std::string &root, const Facts &facts, HeaderIndex &index);
bool isTemplate(const std::string &path, const Facts &facts);
/// The header that a template becomes. Nothing if it cannot be read.
std::optional<MadeHeader> makeHeader(const std::string &source, const Facts &facts);

} // namespace hetcheck
