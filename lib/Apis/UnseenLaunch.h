// The launch of a kernel that has no visible one: what the user says of it, and else free values.
#pragma once

#include "hetcheck/Eval/ApiContext.h"

namespace hetcheck {

/// Sets the launch's sizes from the options for that kernel, and frees those that they leave out.
/// `block` holds what the kernel's attributes require, if they do.
void sizeUnseenLaunch(ApiContext &api, Launch &launch, const clang::NamedDecl &kernel,
                      std::optional<Axes> block = std::nullopt);

/// Gives free arguments the values and lengths that the options describe, and names the memory
/// behind their members. What matches no parameter is a gap of the launch. Returns the bytes of
/// dynamic shared memory; null if they are not described.
Term describeArguments(ApiContext &api, Launch &launch, const clang::FunctionDecl &kernel,
                       std::vector<Argument> &arguments);

} // namespace hetcheck
