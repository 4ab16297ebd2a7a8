// Makes a cell that holds no scalar.
#pragma once

#include "hetcheck/Eval/Store.h"

namespace hetcheck {

inline Cell stretch(std::int64_t offset, std::int64_t size, Background background) {
  return {offset, size, {}, {}, std::make_shared<Background>(std::move(background))};
}

} // namespace hetcheck
