#pragma once

#include "evaluator/worker.h"
#include "preview/focusing.h"

namespace thalweg {

struct Revision {
    Document document;
    int number = 0;
    bool isDraft = false; ///< One step of a drag.
};

/// Keeps the best world of the latest document: a local evaluation at once where one will do, and
/// the whole evaluation when a background thread has finished it. For a large network, that thread
/// evaluates the water in view first, or only that.
class WorldKeeper {
public:
    /// `onSolved` is called on that thread.
    WorldKeeper(std::shared_ptr<Evaluator> evaluator, std::function<void()> onSolved)
        : evaluator_(std::move(evaluator)), onSolved_(std::move(onSolved)) {}

    // These two are for one thread.

    /// It may be of an earlier revision, and is null until there has been any.
    std::shared_ptr<const World> update(const Revision& revision, const std::stop_token& stop);
    /// Starts to evaluate the whole of the revision that `update` was given, if that is of use.
    void solve(const Revision& revision, const std::optional<Camera>& camera);

    void cancel();
    bool isSolving() const;

private:
    struct Solved {
        Revision revision;
        World world;
    };
    void evaluate(const Revision& revision, const std::optional<Box>& focus, int finishedTask,
                  const std::stop_token& stop);
    bool hasLeftFocus(const std::optional<Camera>& camera) const;
    void show(World world, const Revision& revision);

    std::shared_ptr<Evaluator> evaluator_;
    std::function<void()> onSolved_;
    std::optional<World> whole_;
    std::shared_ptr<const Water> beforeDraft_;
    std::shared_ptr<const World> shown_;
    int tried_ = 0;     ///< The latest revision that was tried locally.
    int submitted_ = 0; ///< The latest that the worker was given.
    bool submittedDraft_ = false;
    std::optional<Box> submittedFocus_; ///< It is set if the worker will not go beyond it.

    mutable std::mutex mutex_;
    std::optional<Solved> solved_;
    int solving_ = 0; ///< The number of the task that has yet to finish, or 0.
    int taskCount_ = 0;
    Worker worker_;
};

} // namespace thalweg
