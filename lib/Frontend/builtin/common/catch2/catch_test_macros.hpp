// Catch2, versions 2 and 3. Each test case is a function that nothing calls, and so an entry point.
// A failed REQUIRE ends it.
#pragma once
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <ostream>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>

namespace Catch {
[[noreturn]] void __endTest();
class Section {
  bool __isEntered;

public:
  Section();
  explicit operator bool() const;
};
struct Session {
  int run(), run(int, const char *const *), applyCommandLine(int, const char *const *);
};

// Operands are taken by value, so that the program's own code reads them.
struct Approx {
  explicit Approx(double);
  Approx epsilon(double) const, margin(double) const, scale(double) const, operator-() const;
};
#define __CATCH_COMPARE(op) \
  bool operator op(double, const Approx &); \
  bool operator op(const Approx &, double);
__CATCH_COMPARE(==)
__CATCH_COMPARE(!=)
__CATCH_COMPARE(<=)
__CATCH_COMPARE(>=)
namespace Matchers {
struct __Matcher {
  bool match(double) const;
  template <class _Tp> bool match(const std::vector<_Tp> &) const;
  bool match(const std::string &) const;
  __Matcher operator&&(const __Matcher &) const, operator||(const __Matcher &) const,
                                                 operator!() const;
};
__Matcher WithinAbs(double, double), WithinRel(double, double = 0), WithinULP(double, uint64_t),
    Equals(const std::string &), Contains(const std::string &),
    ContainsSubstring(const std::string &);
template <class _Tp> __Matcher Equals(const std::vector<_Tp> &);
template <class _Tp> bool __matches(const _Tp &__value, const __Matcher &__matcher) {
  return __matcher.match(__value);
}
template <class _Tp> bool __matches(const std::vector<_Tp> &__values, const __Matcher &__matcher) {
  return __values == __values && __matcher.match(__values);
}
} // namespace Matchers

// A generator is one of its values, which the run chooses freely.
namespace Generators {
bool __either();
size_t __below(size_t);
template <class _Tp> struct as {};
template <class _Tp> _Tp __oneOf(_Tp __last) { return __last; }
template <class _Tp, class _Next, class... _Rest>
_Tp __oneOf(_Tp __first, _Next __next, _Rest... __rest) {
  return __either() ? __first : __oneOf(static_cast<_Tp>(__next), __rest...);
}
template <class _Tp, class _First, class... _Rest>
_Tp __oneOf(as<_Tp>, _First __first, _Rest... __rest) {
  return __oneOf(static_cast<_Tp>(__first), __rest...);
}
template <class _Tp> _Tp value(_Tp __value) { return __value; }
template <class _Tp> _Tp values(std::initializer_list<_Tp> __all) {
  return __all.begin()[__below(__all.size())];
}
template <class _Range> auto from_range(const _Range &__all) {
  return std::data(__all)[__below(std::size(__all))];
}
template <class _Tp> _Tp range(_Tp __first, _Tp __end, _Tp __step = 1) {
  return __first + __step * _Tp(__below(size_t((__end - __first + __step - 1) / __step)));
}
template <class _Tp> _Tp random(_Tp, _Tp);
template <class _Tp> _Tp take(size_t, _Tp __value) { return __value; }
} // namespace Generators

// Taking their addresses here instantiates the tests, and leaves them with no caller in the
// program.
template <template <class> class _Test, class... _Types> int __instantiate() {
  return (static_cast<void>(&_Test<_Types>::__run), ..., 0);
}
template <template <class> class _Test, template <class...> class _List, class... _Types>
int __instantiateAll(_List<_Types...> *) {
  return __instantiate<_Test, _Types...>();
}
} // namespace Catch

#define __CATCH_JOIN(left, right) left##right
#define __CATCH_NAME(number) __CATCH_JOIN(test_case_, number)
#define TEST_CASE(...) static void __CATCH_NAME(__COUNTER__)()
#define __CATCH_METHOD(test, fixture) \
  namespace { \
  struct test : fixture { \
    void __body(); \
    static void __run() { test().__body(); } \
  }; \
  } \
  void test::__body()
#define TEST_CASE_METHOD(fixture, ...) __CATCH_METHOD(__CATCH_NAME(__COUNTER__), fixture)
#define __CATCH_TEMPLATE(test) \
  template <class TestType> struct test { \
    static void __run(); \
  }; \
  static const int __CATCH_NAME(__COUNTER__) =
#define __CATCH_TYPES(test, ...) \
  __CATCH_TEMPLATE(test)::Catch::__instantiate<test, __VA_ARGS__>(); \
  template <class TestType> void test<TestType>::__run()
#define __CATCH_LIST(test, ...) \
  __CATCH_TEMPLATE(test)::Catch::__instantiateAll<test>(static_cast<__VA_ARGS__ *>(nullptr)); \
  template <class TestType> void test<TestType>::__run()
#define TEMPLATE_TEST_CASE(name, tags, ...) __CATCH_TYPES(__CATCH_NAME(__COUNTER__), __VA_ARGS__)
#define TEMPLATE_LIST_TEST_CASE(name, tags, ...) \
  __CATCH_LIST(__CATCH_NAME(__COUNTER__), __VA_ARGS__)
#define SCENARIO TEST_CASE

#define SECTION(...) if (const ::Catch::Section &__section = ::Catch::Section())
#define DYNAMIC_SECTION SECTION
#define GIVEN SECTION
#define AND_GIVEN SECTION
#define WHEN SECTION
#define AND_WHEN SECTION
#define THEN SECTION
#define AND_THEN SECTION
#define GENERATE(...) \
  [&] { \
    using namespace ::Catch::Generators; \
    return __oneOf(__VA_ARGS__); \
  }()
#define GENERATE_COPY GENERATE
#define GENERATE_REF GENERATE

#define REQUIRE(...) \
  do { \
    if (!(__VA_ARGS__)) ::Catch::__endTest(); \
  } while (false)
#define REQUIRE_FALSE(...) REQUIRE(!(__VA_ARGS__))
#define REQUIRE_THAT(value, ...) REQUIRE(::Catch::Matchers::__matches(value, __VA_ARGS__))
#define CHECK(...) static_cast<void>(static_cast<bool>(__VA_ARGS__))
#define CHECK_FALSE CHECK
#define CHECK_NOFAIL CHECK
#define CHECK_THAT(value, ...) CHECK(::Catch::Matchers::__matches(value, __VA_ARGS__))
#define CHECKED_IF(...) if (__VA_ARGS__)
#define CHECKED_ELSE(...) if (!(__VA_ARGS__))
#define STATIC_REQUIRE(...) static_assert(__VA_ARGS__)
#define STATIC_CHECK STATIC_REQUIRE
#define REQUIRE_NOTHROW(...) static_cast<void>(__VA_ARGS__)
#define CHECK_NOTHROW REQUIRE_NOTHROW
#define FAIL(...) ::Catch::__endTest()
#define SKIP FAIL
// Messages are not built, and what is meant to throw is not run.
#define INFO(...) static_cast<void>(0)
#define UNSCOPED_INFO INFO
#define CAPTURE INFO
#define WARN INFO
#define SUCCEED INFO
#define FAIL_CHECK INFO
#define REQUIRE_THROWS INFO
#define REQUIRE_THROWS_AS INFO
#define REQUIRE_THROWS_WITH INFO
#define CHECK_THROWS INFO
#define CHECK_THROWS_AS INFO
#define CHECK_THROWS_WITH INFO
