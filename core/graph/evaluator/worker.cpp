#include "evaluator/worker.h"

#include "base/cancellation.h"

#include <utility>

namespace thalweg {

Worker::Worker() : thread_([this](const std::stop_token& closing) { run(closing); }) {}

Worker::~Worker() {
    cancel();
}

std::future<void> Worker::submit(Job job) {
    const std::scoped_lock lock(mutex_);
    std::exchange(latest_, std::stop_source()).request_stop();
    waiting_.emplace_back([job = std::move(job), stop = latest_.get_token()] {
        throwIfStopped(stop);
        job(stop);
    });
    wake_.notify_one();
    return waiting_.back().get_future();
}

void Worker::cancel() {
    const std::scoped_lock lock(mutex_);
    latest_.request_stop();
}

void Worker::run(const std::stop_token& closing) {
    std::unique_lock lock(mutex_);
    while (wake_.wait(lock, closing, [&] { return !waiting_.empty(); })) {
        auto jobs = std::exchange(waiting_, {});
        lock.unlock();
        for (auto& job : jobs) {
            job();
        }
        lock.lock();
    }
}

} // namespace thalweg
