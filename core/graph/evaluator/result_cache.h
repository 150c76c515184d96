#pragma once

#include "base/hash.h"

#include <functional>
#include <future>
#include <list>
#include <memory>
#include <mutex>
#include <unordered_map>

namespace thalweg {

/// Remembers results by the key of their inputs, and forgets the least recently used past a budget.
/// When threads want the same result, one computes it and the others wait.
class ResultCache {
public:
    explicit ResultCache(std::size_t budgetBytes) : budget_(budgetBytes) {}

    /// `compute` returns a shared pointer to a result that has a `bytes()`. A key must always
    /// stand for one type. Failures are not remembered.
    template <typename Compute>
    auto get(Key key, Compute compute) {
        using Result = const typename decltype(compute())::element_type;
        return std::static_pointer_cast<Result>(getAny(key, [&] {
            const std::shared_ptr<Result> result = compute();
            return Stored{result, result->bytes()};
        }));
    }

    /// As `get`, where `compute` returns the result itself.
    template <typename Compute>
    auto make(Key key, Compute compute) {
        return get(key, [&] { return std::make_shared<decltype(compute())>(compute()); });
    }

    std::size_t bytes() const;

    /// How many results have been computed so far.
    std::size_t computed() const;

private:
    struct Stored {
        std::shared_ptr<const void> result;
        std::size_t bytes = 0;
    };
    struct Entry {
        std::shared_future<std::shared_ptr<const void>> result; ///< Null if computing it failed.
        std::size_t bytes = 0;                                  ///< 0 until it is ready.
        std::list<Key>::iterator place;
    };

    std::shared_ptr<const void> getAny(Key key, const std::function<Stored()>& compute);
    void keep(Key key, std::size_t bytes);

    const std::size_t budget_;
    mutable std::mutex mutex_;
    std::unordered_map<Key, Entry> entries_;
    std::list<Key> byRecentUse_;
    std::size_t bytes_ = 0;
    std::size_t computed_ = 0;
};

/// Pixels have a cache of their own, so that a sweep over the map does not push out the meshes and
/// solutions that cost far more to make again.
struct Caches {
    static constexpr std::size_t usualBytes = 256 << 20;

    explicit Caches(std::size_t budgetBytes = usualBytes)
        : shapes(budgetBytes / 4 * 3), tiles(budgetBytes / 4), exports(budgetBytes) {}

    ResultCache shapes;
    ResultCache tiles;
    ResultCache exports; ///< It has the parts of an export that the next one may use again.
};

} // namespace thalweg
