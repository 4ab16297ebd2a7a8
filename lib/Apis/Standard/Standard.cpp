#include "Standard.h"

namespace hetcheck {

void addStandard(ApiContext &api) {
  // Thin enough to be evaluated like the program's own code.
  api.follow("std::array std::pair std::tuple std::get std::tie std::make_pair std::make_tuple "
             "std::initializer_list std::span std::optional std::reference_wrapper std::ref "
             "std::cref std::swap std::exchange std::min std::max std::begin std::end "
             "std::cbegin std::cend std::size std::data std::distance std::next std::prev "
             "std::invoke std::apply std::integral_constant std::plus std::minus "
             "std::multiplies std::less std::greater std::complex __gnu_cxx::__normal_iterator "
             "__gnu_cxx::operator== __gnu_cxx::operator!= __gnu_cxx::operator< "
             "__gnu_cxx::operator-");
  addBuiltins(api);
  addCLibrary(api);
  addOptionParsers(api);
  addVector(api);
  addOwners(api);
  addAlgorithms(api);
  addIterators(api);
  addMaps(api);
  addCallables(api);
}

} // namespace hetcheck
