#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>

namespace thalweg {

/// Calls `work` for each index below `count` on all threads. Throws what `work` throws, or
/// `Cancelled`.
void parallelFor(std::size_t count, const std::stop_token& stop,
                 const std::function<void(std::size_t)>& work);

/// The part of a job that must happen in order, such as writing to a file.
using OrderedStep = std::function<void()>;

/// Works as `parallelFor` does, and also runs the step that each call returns one at a time, in
/// index order. Only a few steps wait at once, so memory does not grow with `count`.
void parallelInOrder(std::size_t count, const std::stop_token& stop,
                     const std::function<OrderedStep(std::size_t)>& work);

/// Runs `work` with the functions above limited to `threads`; 0 means one for each core.
void withThreads(int threads, const std::function<void()>& work);
/// Limits the threads of the whole program from now on. Only the first call counts.
void limitThreadsEverywhere(int threads);
/// Returns how many threads the functions above would use here.
int threadCount();

/// Is `parallelFor`, for work that is too slight to be a task by itself.
template <typename Work>
void parallelInRuns(std::size_t count, const Work& work) {
    constexpr std::size_t runLength = 2048;
    parallelFor((count + runLength - 1) / runLength, {}, [&](std::size_t run) {
        for (std::size_t index = run * runLength; index < count && index < (run + 1) * runLength;
             ++index) {
            work(index);
        }
    });
}

} // namespace thalweg
