// What this build of the shim can do.
#pragma once

#include <string_view>

namespace hetcheck::runtime {

/// The APIs whose headers the build lacked, with commas between them; empty if it had all.
std::string_view apisLeftOut();

} // namespace hetcheck::runtime
