#pragma once

#include "evaluator/worker.h"
#include "preview/world.h"

namespace thalweg {

struct Revision {
    Document document;
    int number = 0;
    bool isDraft = false; ///< One step of a drag.
};

/// Keeps the best world of the latest document: a local evaluation at once where one will do, and
/// the whole evaluation when a background thread has finished it.
class WorldKeeper {
public:
    /// `onSolved` is called on that thread.
    WorldKeeper(std::shared_ptr<Evaluator> evaluator, std::function<void()> onSolved)
        : evaluator_(std::move(evaluator)), onSolved_(std::move(onSolved)) {}

    // These two are for one thread.

    /// It may be of an earlier revision, and is null until there has been any.
    std::shared_ptr<const World> update(const Revision& revision, const std::stop_token& stop);
    /// Starts to evaluate the whole of the revision that `update` was given, if that is of use.
    void solve(const Revision& revision);

    void cancel();
    bool isSolving() const;

private:
    struct Solved {
        Revision revision;
        World world;
    };
    void evaluate(const Revision& revision, const std::stop_token& stop);
    void show(World world, const Revision& revision);

    std::shared_ptr<Evaluator> evaluator_;
    std::function<void()> onSolved_;
    std::optional<World> whole_;
    std::shared_ptr<const Water> beforeDraft_;
    std::shared_ptr<const World> shown_;
    int tried_ = 0;     ///< The latest revision that was tried locally.
    int submitted_ = 0; ///< The latest that the worker was given.
    bool submittedDraft_ = false;

    mutable std::mutex mutex_;
    std::optional<Solved> solved_;
    int solving_ = 0;
    Worker worker_;
};

} // namespace thalweg
