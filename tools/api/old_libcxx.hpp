// What libc++ 13, in Debian 12's emscripten, lacks of C++20. The page's build includes it before
// every file. It has only the common forms of the algorithms; add others as they are needed.
#pragma once

#include <version>

#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 14000
// As in the real library, comparing an unsigned item with a literal deserves no warning.
#pragma clang system_header

#include <algorithm>
#include <array>
#include <compare>
#include <functional>
#include <iterator>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace std {

template <class To, class From>
constexpr To bit_cast(const From& from) noexcept {
  return __builtin_bit_cast(To, from);
}

#define THREE_WAY(...)                                                            \
  strong_ordering operator<=>(const __VA_ARGS__& one, const __VA_ARGS__& other) { \
    return int{other < one} <=> int{one < other};                                 \
  }
template <class Item, size_t Size>
THREE_WAY(array<Item, Size>)
template <class Letter, class Traits, class Allocator>
THREE_WAY(basic_string<Letter, Traits, Allocator>)
template <class Key, class Value, class Less, class Allocator>
THREE_WAY(map<Key, Value, Less, Allocator>)
template <class Item, class Allocator>
THREE_WAY(vector<Item, Allocator>)
#undef THREE_WAY

namespace ranges {

  // These two apply a projection before a test, or before a comparison.
  constexpr auto test_by(auto& test, auto& by) {
    return [&](auto&& item) -> bool { return std::invoke(test, std::invoke(by, item)); };
  }
  constexpr auto order_by(auto& less, auto& by) {
    return [&](auto&& one, auto&& other) -> bool {
      return std::invoke(less, std::invoke(by, one), std::invoke(by, other));
    };
  }

#define WHOLE(range) std::begin(range), std::end(range)
#define WITH_TEST(name)                                      \
  template <class By = identity>                             \
  constexpr auto name(auto&& range, auto test, By by = {}) { \
    return std::name(WHOLE(range), test_by(test, by));       \
  }
#define WITH_VALUE(name)                                                                  \
  template <class By = identity>                                                          \
  constexpr auto name(auto&& range, const auto& value, By by = {}) {                      \
    return ranges::name##_if(range, [&](const auto& item) { return item == value; }, by); \
  }
#define WITH_ORDER(name, Default)                                   \
  template <class Order = Default, class By = identity>             \
  constexpr auto name(auto&& range, Order order = {}, By by = {}) { \
    return std::name(WHOLE(range), order_by(order, by));            \
  }

  WITH_TEST(all_of)
  WITH_TEST(any_of)
  WITH_TEST(none_of)
  WITH_TEST(count_if)
  WITH_TEST(find_if)
  WITH_TEST(find_if_not)
  WITH_TEST(partition_point)
  WITH_VALUE(count)
  WITH_VALUE(find)
  WITH_ORDER(adjacent_find, std::equal_to<>)
  WITH_ORDER(is_sorted, std::less<>)
  WITH_ORDER(max_element, std::less<>)
  WITH_ORDER(min_element, std::less<>)
  WITH_ORDER(sort, std::less<>)
  WITH_ORDER(stable_sort, std::less<>)

  template <input_iterator Iterator>
  constexpr Iterator find_if(Iterator first, Iterator last, auto test) {
    return std::find_if(first, last, test);
  }
  template <class Less = std::less<>, class By = identity>
  constexpr auto lower_bound(auto&& range, const auto& value, Less less = {}, By by = {}) {
    return ranges::partition_point(range, [&](const auto& item) { return less(item, value); }, by);
  }
  template <class Less = std::less<>, class By = identity>
  constexpr auto upper_bound(auto&& range, const auto& value, Less less = {}, By by = {}) {
    return ranges::partition_point(range, [&](const auto& item) { return !less(value, item); }, by);
  }
  template <class Same = std::equal_to<>, class By = identity, class OtherBy = identity>
  constexpr bool equal(auto&& one, auto&& other, Same same = {}, By by = {},
                       OtherBy other_by = {}) {
    return std::equal(WHOLE(one), WHOLE(other), [&](auto&& left, auto&& right) {
      return std::invoke(same, std::invoke(by, left), std::invoke(other_by, right));
    });
  }
  constexpr bool binary_search(auto&& range, const auto& value) {
    return std::binary_search(WHOLE(range), value);
  }
  constexpr bool includes(auto&& all, auto&& some) {
    return std::includes(WHOLE(all), WHOLE(some));
  }
  constexpr auto mismatch(auto&& one, auto&& other) {
    return std::mismatch(WHOLE(one), WHOLE(other));
  }
  constexpr void copy(auto&& range, auto out) {
    std::copy(WHOLE(range), out);
  }
  constexpr void fill(auto&& range, const auto& value) {
    std::fill(WHOLE(range), value);
  }
  constexpr void for_each(auto&& range, auto act) {
    std::for_each(WHOLE(range), act);
  }
  constexpr void replace(auto&& range, const auto& from, const auto& to) {
    std::replace(WHOLE(range), from, to);
  }
  constexpr void replace_if(auto&& range, auto holds, const auto& to) {
    std::replace_if(WHOLE(range), holds, to);
  }
  constexpr void reverse(auto&& range) {
    std::reverse(WHOLE(range));
  }
  constexpr void transform(auto&& range, auto out, auto change) {
    std::transform(WHOLE(range), out, change);
  }

#undef WHOLE
#undef WITH_TEST
#undef WITH_VALUE
#undef WITH_ORDER

}  // namespace ranges
}  // namespace std
#endif
