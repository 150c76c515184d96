// ThreadSanitizer cannot see how Debian's oneTBB hands work between threads, and would take every
// task for a race. In its build these definitions take the place of those in base/.
#include "base/parallel.h"

#include "base/cancellation.h"

#include <atomic>
#include <future>
#include <vector>

namespace thalweg {

void parallelFor(std::size_t count, const std::stop_token& stop,
                 const std::function<void(std::size_t)>& work) {
    constexpr int threadCount = 3;
    thread_local bool isHelper = false;
    std::atomic<std::size_t> next = 0;
    const auto takeWork = [&] {
        // A relaxed counter orders nothing, so it hides no race between two calls.
        for (std::size_t index = 0;
             (index = next.fetch_add(1, std::memory_order_relaxed)) < count;) {
            throwIfStopped(stop);
            work(index);
        }
    };
    if (isHelper || count < 2) {
        takeWork();
        return;
    }
    std::vector<std::future<void>> helpers(threadCount);
    for (std::future<void>& helper : helpers) {
        helper = std::async(std::launch::async, [&] {
            isHelper = true;
            takeWork();
        });
    }
    for (std::future<void>& helper : helpers) {
        helper.get();
    }
}

void parallelInOrder(std::size_t count, const std::stop_token& stop,
                     const std::function<OrderedStep(std::size_t)>& work) {
    std::vector<OrderedStep> steps(count);
    parallelFor(count, stop, [&](std::size_t index) { steps[index] = work(index); });
    for (const OrderedStep& step : steps) {
        step();
    }
}

} // namespace thalweg
