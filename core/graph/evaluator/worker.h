#pragma once

#include <condition_variable>
#include <functional>
#include <future>
#include <mutex>
#include <thread>

namespace thalweg {

/// A background thread for work of which only the latest matters.
class Worker {
public:
    using Job = std::function<void(const std::stop_token&)>;

    Worker();

    /// Cancels what is running, and waits for it.
    ~Worker();

    /// Cancels all earlier jobs. The future throws what the job threw: `Cancelled`, if it was
    /// stopped or never began.
    std::future<void> submit(Job job);

    void cancel();

private:
    void run(const std::stop_token& closing);

    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::stop_source latest_;
    std::vector<std::packaged_task<void()>> waiting_;
    std::jthread thread_;
};

} // namespace thalweg
