// Part of Catch2.
#include <catch2/catch_test_macros.hpp>
