// Spares Clang the parsing or instantiating of those library bodies that cannot bring any of the
// program's code to life.
#pragma once

#include <memory>

namespace clang {
class ASTConsumer;
} // namespace clang

namespace hetcheck {

/// Adds that to `consumer`. Library calls are modelled by name, so a body of theirs is needed
/// only to instantiate a generic lambda, or the members of a class, that the program gives it.
std::unique_ptr<clang::ASTConsumer>
skippingLibraryBodies(std::unique_ptr<clang::ASTConsumer> consumer);

} // namespace hetcheck
