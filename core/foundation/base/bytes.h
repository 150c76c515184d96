#pragma once

// Writes plain values to a string of bytes, in the processor's order, which is little-endian.

#include "base/error.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace thalweg {

class ByteWriter {
public:
    template <typename Value>
    void write(const Value& value) {
        static_assert(std::is_trivially_copyable_v<Value>);
        bytes.append(reinterpret_cast<const char*>(&value), sizeof(Value));
    }

    template <typename Value>
    void write(const std::vector<Value>& values) {
        static_assert(std::is_trivially_copyable_v<Value>);
        write<std::uint64_t>(values.size());
        bytes.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value));
    }

    std::string bytes;
};

/// Reads what a `ByteWriter` wrote, and throws if the bytes run out.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    template <typename Value>
    void read(Value& value) {
        std::memcpy(&value, take(1, sizeof(Value)), sizeof(Value));
    }

    template <typename Value>
    void read(std::vector<Value>& values) {
        std::uint64_t count = 0;
        read(count);
        const char* first = take(count, sizeof(Value));
        values.resize(count);
        std::copy_n(first, count * sizeof(Value), reinterpret_cast<char*>(values.data()));
    }

private:
    const char* take(std::uint64_t count, std::size_t size) {
        if (count > rest_.size() / size) {
            throw Error("A kept run is damaged. Run its node again.");
        }
        const char* first = rest_.data();
        rest_.remove_prefix(count * size);
        return first;
    }

    std::string_view rest_;
};

} // namespace thalweg
