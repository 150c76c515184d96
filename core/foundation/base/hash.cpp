#include "base/hash.h"

#include <xxhash.h>

namespace thalweg {

Key hashBytes(const void* bytes, std::size_t count, Key seed) {
    return XXH3_64bits_withSeed(bytes, count, seed);
}

} // namespace thalweg
