#include "preview/world_keeper.h"

#include "base/cancellation.h"
#include "base/error.h"
#include "base/reason.h"
#include "project/wiring.h"

#include <utility>

namespace thalweg {

void WorldKeeper::show(World world, const Revision& revision) {
    world.revision = revision.number;
    world.isDraft = revision.isDraft;
    const bool hasObstacles =
        std::ranges::any_of(world.shownWater().field.layout().cells,
                            [](const Cell& cell) { return !cell.obstacles.empty(); });
    const bool mayBeRough = revision.isDraft && !hasObstacles && !world.water->field.hasModifiers();
    world.beforeDraft = mayBeRough ? beforeDraft_ : nullptr;
    shown_ = std::make_shared<World>(std::move(world));
}

std::shared_ptr<const World> WorldKeeper::update(const Revision& revision,
                                                 const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    std::optional<Solved> solved = std::exchange(solved_, {});
    lock.unlock();
    if (solved) {
        solved->world.revision = solved->revision.number;
        whole_ = solved->world;
        beforeDraft_ = solved->revision.isDraft ? beforeDraft_ : solved->world.water;
        if (!shown_ || shown_->revision <= solved->revision.number) {
            show(solved->world, solved->revision);
        }
        tried_ = solved->revision.number;
    }
    if (whole_ && tried_ != revision.number) {
        try {
            if (auto local = afterLocalEdit(*whole_, revision.document, stop)) {
                show(std::move(*local), revision);
            }
        } catch (const Error&) {
            // The whole evaluation will meet the same fault, and report it.
        }
        tried_ = revision.number;
    }
    if (revision.isDraft && shown_ && shown_->revision == revision.number) {
        cancel(); // The drag needs the processor more.
    }
    return shown_;
}

bool WorldKeeper::hasLeftFocus(const std::optional<Camera>& camera) const {
    if (!submittedFocus_ || !camera) {
        return false;
    }
    const Focus* made = whole_ && !isSolving() ? whole_->water->focus.get() : nullptr;
    // The same box would only give the same focus again.
    return hashOf(focusFor(camera)) != hashOf(*submittedFocus_) &&
           !stillServes(*submittedFocus_, made, *camera);
}

void WorldKeeper::solve(const Revision& revision, const std::optional<Camera>& camera) {
    // Cancelling at each step of a drag would never show one, so those wait their turn.
    const bool canWait = revision.isDraft && ((shown_ && shown_->revision == revision.number) ||
                                              (submittedDraft_ && isSolving()));
    if (canWait || (submitted_ == revision.number && !hasLeftFocus(camera))) {
        return;
    }
    submitted_ = revision.number;
    submittedDraft_ = revision.isDraft;
    const Focusing focusing = focusingFor(revision.document);
    const Box focus = focusFor(camera);
    const bool needsStandIn =
        focusing == Focusing::First && camera && shown_ && shown_->revision != revision.number;
    submittedFocus_ = focusing == Focusing::Always ? std::optional(focus) : std::nullopt;
    const std::scoped_lock lock(mutex_);
    solving_ = ++taskCount_;
    worker_.submit(
        [=, this, lastFocus = submittedFocus_, task = solving_](const std::stop_token& stop) {
            if (needsStandIn) {
                // The next step of a drag is of more use than the whole of this one.
                evaluate(revision, focus, revision.isDraft ? task : 0, stop);
            }
            if (!needsStandIn || !revision.isDraft) {
                evaluate(revision, lastFocus, task, stop);
            }
        });
}

void WorldKeeper::evaluate(const Revision& revision, const std::optional<Box>& focus,
                           int finishedTask, const std::stop_token& stop) {
    World world;
    try {
        world = evaluateWorld(evaluator_, revision.document, stop, focus);
    } catch (const Cancelled&) {
        return;
    } catch (const std::exception& error) {
        world = evaluateWorld(evaluator_, makeDocument("", {}));
        world.error = reasonOf(error);
    }
    {
        const std::scoped_lock lock(mutex_);
        solved_ = {revision, std::move(world)};
        solving_ = solving_ == finishedTask ? 0 : solving_;
    }
    onSolved_();
}

void WorldKeeper::cancel() {
    const std::scoped_lock lock(mutex_);
    worker_.cancel();
    solving_ = 0;
}

bool WorldKeeper::isSolving() const {
    const std::scoped_lock lock(mutex_);
    return solving_ != 0 || solved_;
}

} // namespace thalweg
