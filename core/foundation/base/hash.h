#pragma once

#include <cstdint>
#include <string_view>
#include <type_traits>
#include <vector>

namespace thalweg {

/// Identifies a result by everything that it was computed from.
using Key = std::uint64_t;

Key hashBytes(const void* bytes, std::size_t count, Key seed);

/// Values are hashed by their bytes, so a structure must have no padding and hold no pointer.
template <typename Value>
Key hashInto(Key seed, const Value& value) {
    if constexpr (std::is_convertible_v<Value, std::string_view>) {
        const std::string_view text = value;
        return hashBytes(text.data(), text.size(), seed);
    } else if constexpr (requires { value.data(); }) {
        static_assert(std::is_trivially_copyable_v<typename Value::value_type>);
        return hashBytes(value.data(), value.size() * sizeof(typename Value::value_type), seed);
    } else {
        static_assert(std::is_trivially_copyable_v<Value>);
        return hashBytes(&value, sizeof(value), seed);
    }
}

template <typename... Values>
Key hashOf(const Values&... values) {
    Key key = 0;
    ((key = hashInto(key, values)), ...);
    return key;
}

} // namespace thalweg
