#include "evaluator/result_cache.h"

namespace thalweg {

std::shared_ptr<const void> ResultCache::getAny(Key key, const std::function<Stored()>& compute) {
    std::unique_lock lock(mutex_);
    for (auto found = entries_.find(key); found != entries_.end(); found = entries_.find(key)) {
        if (found->second.bytes > 0) {
            byRecentUse_.splice(byRecentUse_.begin(), byRecentUse_, found->second.place);
        }
        const auto awaited = found->second.result;
        lock.unlock();
        // The other thread may be cancelled where this one is not, so its failure is not ours.
        if (auto result = awaited.get()) {
            return result;
        }
        lock.lock();
    }
    std::promise<std::shared_ptr<const void>> promise;
    entries_[key].result = promise.get_future();
    lock.unlock();
    try {
        Stored stored = compute();
        promise.set_value(stored.result);
        keep(key, stored.bytes);
        return std::move(stored.result);
    } catch (...) {
        lock.lock();
        entries_.erase(key);
        promise.set_value(nullptr);
        throw;
    }
}

void ResultCache::keep(Key key, std::size_t bytes) {
    constexpr std::size_t overheadBytes = 400;
    const std::scoped_lock lock(mutex_);
    ++computed_;
    Entry& entry = entries_.at(key);
    entry.bytes = bytes + overheadBytes;
    entry.place = byRecentUse_.insert(byRecentUse_.begin(), key);
    bytes_ += entry.bytes;
    while (bytes_ > budget_) {
        bytes_ -= entries_.extract(byRecentUse_.back()).mapped().bytes;
        byRecentUse_.pop_back();
    }
}

std::size_t ResultCache::bytes() const {
    const std::scoped_lock lock(mutex_);
    return bytes_;
}

std::size_t ResultCache::computed() const {
    const std::scoped_lock lock(mutex_);
    return computed_;
}

} // namespace thalweg
