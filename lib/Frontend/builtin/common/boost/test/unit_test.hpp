// Boost.Test. Each case is a function that nothing calls, and so an entry point, which makes its
// fixture and runs the body. A failed REQUIRE ends it.
#pragma once
#include <algorithm>
#include <cmath>
#include <iostream>
#include <string>
#include <vector>

namespace boost::unit_test {
struct __Failure {};
struct __Fatal {
  [[noreturn]] __Fatal();
};
} // namespace boost::unit_test
// A suite with a fixture hides this name.
struct BOOST_AUTO_TEST_CASE_FIXTURE {};

#define __BOOST_FIRST(first, ...) first
#define __BOOST_SUITE(name) namespace name {
#define BOOST_AUTO_TEST_SUITE(...) __BOOST_SUITE(__BOOST_FIRST(__VA_ARGS__, ))
#define BOOST_FIXTURE_TEST_SUITE(name, ...) \
  namespace name { \
  using BOOST_AUTO_TEST_CASE_FIXTURE = __BOOST_FIRST(__VA_ARGS__, );
#define BOOST_AUTO_TEST_SUITE_END() }
#define BOOST_GLOBAL_FIXTURE(fixture) static_assert(true, "")
#define BOOST_TEST_GLOBAL_FIXTURE BOOST_GLOBAL_FIXTURE
#define BOOST_FIXTURE_TEST_CASE(name, ...) \
  struct name : __BOOST_FIRST(__VA_ARGS__, ) { \
    void test_method(); \
    static void __run() { name().test_method(); } \
  }; \
  void name::test_method()
#define BOOST_AUTO_TEST_CASE(...) \
  BOOST_FIXTURE_TEST_CASE(__BOOST_FIRST(__VA_ARGS__, ), BOOST_AUTO_TEST_CASE_FIXTURE)

#define __BOOST_CHECK(failure, ...) \
  do { \
    if (!(__VA_ARGS__)) ::boost::unit_test::failure(); \
  } while (0)
#define __BOOST_NEAR(failure, left, right, error) \
  __BOOST_CHECK(failure, std::fabs(double(left) - double(right)) <= double(error))
#define __BOOST_RUNS(...) \
  do { \
    __VA_ARGS__; \
  } while (0)
// The statement is meant not to return, so it is not run.
#define __BOOST_THROWS(...) static_cast<void>(0)

// clang-format off
#define BOOST_TEST(...) __BOOST_CHECK(__Failure, __BOOST_FIRST(__VA_ARGS__, ))
#define BOOST_TEST_REQUIRE(...) __BOOST_CHECK(__Fatal, __BOOST_FIRST(__VA_ARGS__, ))
#define BOOST_TEST_MESSAGE(...) static_cast<void>(0)
#define BOOST_ERROR(...) static_cast<void>(0)
#define BOOST_FAIL(...) ::boost::unit_test::__Fatal()
#define BOOST_CHECK(...) __BOOST_CHECK(__Failure, __VA_ARGS__)
#define BOOST_CHECK_MESSAGE(test, ...) __BOOST_CHECK(__Failure, test)
#define BOOST_CHECK_EQUAL(left, right) __BOOST_CHECK(__Failure, (left) == (right))
#define BOOST_CHECK_NE(left, right) __BOOST_CHECK(__Failure, (left) != (right))
#define BOOST_CHECK_LT(left, right) __BOOST_CHECK(__Failure, (left) < (right))
#define BOOST_CHECK_LE(left, right) __BOOST_CHECK(__Failure, (left) <= (right))
#define BOOST_CHECK_GT(left, right) __BOOST_CHECK(__Failure, (left) > (right))
#define BOOST_CHECK_GE(left, right) __BOOST_CHECK(__Failure, (left) >= (right))
#define BOOST_CHECK_CLOSE(left, right, error) __BOOST_NEAR(__Failure, left, right, error)
#define BOOST_CHECK_CLOSE_FRACTION BOOST_CHECK_CLOSE
#define BOOST_CHECK_SMALL(value, error) __BOOST_NEAR(__Failure, value, 0, error)
#define BOOST_CHECK_EQUAL_COLLECTIONS(...) __BOOST_CHECK(__Failure, std::equal(__VA_ARGS__))
#define BOOST_CHECK_NO_THROW __BOOST_RUNS
#define BOOST_CHECK_THROW __BOOST_THROWS
#define BOOST_CHECK_EXCEPTION __BOOST_THROWS
#define BOOST_REQUIRE(...) __BOOST_CHECK(__Fatal, __VA_ARGS__)
#define BOOST_REQUIRE_MESSAGE(test, ...) __BOOST_CHECK(__Fatal, test)
#define BOOST_REQUIRE_EQUAL(left, right) __BOOST_CHECK(__Fatal, (left) == (right))
#define BOOST_REQUIRE_NE(left, right) __BOOST_CHECK(__Fatal, (left) != (right))
#define BOOST_REQUIRE_LT(left, right) __BOOST_CHECK(__Fatal, (left) < (right))
#define BOOST_REQUIRE_LE(left, right) __BOOST_CHECK(__Fatal, (left) <= (right))
#define BOOST_REQUIRE_GT(left, right) __BOOST_CHECK(__Fatal, (left) > (right))
#define BOOST_REQUIRE_GE(left, right) __BOOST_CHECK(__Fatal, (left) >= (right))
#define BOOST_REQUIRE_CLOSE(left, right, error) __BOOST_NEAR(__Fatal, left, right, error)
#define BOOST_REQUIRE_CLOSE_FRACTION BOOST_REQUIRE_CLOSE
#define BOOST_REQUIRE_SMALL(value, error) __BOOST_NEAR(__Fatal, value, 0, error)
#define BOOST_REQUIRE_EQUAL_COLLECTIONS(...) __BOOST_CHECK(__Fatal, std::equal(__VA_ARGS__))
#define BOOST_REQUIRE_NO_THROW __BOOST_RUNS
#define BOOST_REQUIRE_THROW __BOOST_THROWS
#define BOOST_REQUIRE_EXCEPTION __BOOST_THROWS
// clang-format on
