// The functions that the built-in Kokkos comes down to:
// lib/Frontend/builtin/kokkos/kokkos/model.hpp.
#pragma once

#include "hetcheck/Eval/ApiContext.h"

namespace hetcheck::kokkos {

void addKokkos(ApiContext &api);

/// The parts of addKokkos.
void addLaunches(ApiContext &api);
void addMemory(ApiContext &api);
void addAtomics(ApiContext &api);

/// Emits `command` on the stream of an execution space instance.
void submit(ApiContext &api, Term stream, Command command);

} // namespace hetcheck::kokkos
