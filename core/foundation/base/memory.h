#pragma once

#include <cstddef>

namespace thalweg {

/// The bytes that some vectors hold directly, for the cache's budget.
template <typename... Vectors>
std::size_t bytesOf(const Vectors&... vectors) {
    return ((vectors.capacity() * sizeof(typename Vectors::value_type)) + ...);
}

} // namespace thalweg
