// OpenACC's runtime library.
#pragma once

#include "Queues.h"

namespace hetcheck::openacc {

void addRoutines(ApiContext &api, Queues &queues, directives::Offloads &offloads);

} // namespace hetcheck::openacc
