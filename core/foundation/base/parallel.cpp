#include "base/parallel.h"

#include "base/cancellation.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

namespace thalweg {

// Both loops are isolated, so a waiting thread takes no outer task that might wait for it in turn.

void parallelFor(std::size_t count, const std::stop_token& stop,
                 const std::function<void(std::size_t)>& work) {
    tbb::this_task_arena::isolate([&] {
        tbb::parallel_for(std::size_t{0}, count, [&](std::size_t index) {
            throwIfStopped(stop);
            work(index);
        });
    });
}

void parallelInOrder(std::size_t count, const std::stop_token& stop,
                     const std::function<OrderedStep(std::size_t)>& work) {
    constexpr std::size_t waitingStepsPerThread = 4;
    std::size_t next = 0;
    const auto hand = [&](tbb::flow_control& control) {
        throwIfStopped(stop);
        if (next == count) {
            control.stop();
        }
        return next++;
    };
    const auto finish = [](const OrderedStep& step) {
        step();
    };
    tbb::this_task_arena::isolate([&] {
        tbb::parallel_pipeline(
            waitingStepsPerThread * tbb::this_task_arena::max_concurrency(),
            tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, hand) &
                tbb::make_filter<std::size_t, OrderedStep>(tbb::filter_mode::parallel, work) &
                tbb::make_filter<OrderedStep, void>(tbb::filter_mode::serial_in_order, finish));
    });
}

void limitThreadsEverywhere(int threads) {
    static const tbb::global_control limit(tbb::global_control::max_allowed_parallelism,
                                           threads > 0 ? threads
                                                       : tbb::info::default_concurrency());
}

int threadCount() {
    const auto limit =
        tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
    return std::min(static_cast<int>(limit), tbb::this_task_arena::max_concurrency());
}

void withThreads(int threads, const std::function<void()>& work) {
    const int cores = tbb::info::default_concurrency();
    tbb::task_arena(threads > 0 ? std::min(threads, cores) : cores).execute(work);
}

} // namespace thalweg
