// Plain data as JSON, for the way from a worker and for the cache. No user reads it.
#pragma once

#include "Linking/Linkage.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

namespace hetcheck::packing {

namespace json = llvm::json;

auto fieldsOf(auto &item) {
  using Item = std::remove_cvref_t<decltype(item)>;
  if constexpr (std::is_same_v<Item, Linkage>)
    return std::tie(item.answers, item.sources, item.files, item.called, item.unfollowed,
                    item.entries, item.lost, item.code, item.work, item.errors);
  else if constexpr (std::is_same_v<Item, Question>)
    return std::tie(item.kind, item.user, item.name.scopes, item.name.name);
  else if constexpr (std::is_same_v<Item, EntryPoint>)
    return std::tie(item.place, item.name);
  else if constexpr (std::is_same_v<Item, Place>)
    return std::tie(item.path, item.line, item.column);
  else if constexpr (std::is_same_v<Item, Edit>)
    return std::tie(item.begin, item.end, item.text);
  else if constexpr (std::is_same_v<Item, Repair>)
    return std::tie(item.description, item.edits, item.onlyOrders, item.hasRivals);
  else if constexpr (std::is_same_v<Item, Fix>)
    return std::tie(item.description, item.edits, item.objection);
  else if constexpr (std::is_same_v<Item, OpenQuestion>)
    return std::tie(item.check, item.kernel, item.first, item.second);
  else if constexpr (std::is_same_v<Item, Finding>)
    // What a report does not store of it.
    return std::tie(item.kernel, item.entry, item.repairs);
  else
    return std::tie(item.first, item.second);
}

// JSON holds only UTF-8, and a path need not be that.
template <class Item> json::Value encode(const Item &item) {
  json::Array parts;
  if constexpr (std::is_same_v<Item, std::string>)
    return llvm::toHex(item);
  else if constexpr (std::is_scalar_v<Item>)
    return static_cast<std::int64_t>(item);
  else if constexpr (std::ranges::range<Item>)
    for (const auto &element : item) parts.push_back(encode(element));
  else
    std::apply([&](const auto &...field) { (parts.push_back(encode(field)), ...); },
               fieldsOf(item));
  return parts;
}

template <class Item> struct Writable {
  using Type = Item;
};
template <class Key, class Value> struct Writable<std::pair<const Key, Value>> {
  using Type = std::pair<Key, Value>;
};

template <class Item> bool decode(const json::Value &value, Item &item) {
  const json::Array *parts = value.getAsArray();
  if constexpr (std::is_same_v<Item, std::string>) {
    return value.getAsString() && llvm::tryGetFromHex(value.getAsString().value_or(""), item);
  } else if constexpr (std::is_scalar_v<Item>) {
    item = static_cast<Item>(value.getAsInteger().value_or(0));
    return value.getAsInteger().has_value();
  } else if constexpr (std::ranges::range<Item>) {
    return parts && llvm::all_of(*parts, [&](const json::Value &part) {
             typename Writable<typename Item::value_type>::Type element;
             return decode(part, element) && (item.insert(item.end(), std::move(element)), true);
           });
  } else {
    std::size_t next = 0;
    return parts && parts->size() == std::tuple_size_v<decltype(fieldsOf(item))> &&
           std::apply([&](auto &...field) { return (decode((*parts)[next++], field) && ...); },
                      fieldsOf(item));
  }
}

} // namespace hetcheck::packing
