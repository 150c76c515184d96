#include "preview/live_view.h"

#include "base/cancellation.h"
#include "base/parallel.h"
#include "base/reason.h"
#include "preview/tile_choice.h"
#include "preview/tile_recipes.h"

#include <algorithm>
#include <set>
#include <utility>

namespace thalweg {
namespace {

/// Coarser tiles stand in while finer ones are computed, after a pan or a zoom.
constexpr int spareLevels = 3;

/// For each tile in turn, its layers at some levels above its own.
std::vector<TileSet::Name> namesOf(const std::vector<TileId>& tiles, const Frame& frame,
                                   int levelsUp) {
    std::vector<TileSet::Name> names;
    std::set<TileSet::Name> seen;
    for (const TileId id : tiles) {
        for (const Layer layer : drawnLayers(frame.exportPixel > 0)) {
            const TileSet::Name name{layer, sourceOf(layer, id.within(id.level + levelsUp),
                                                     *frame.world, frame.exportPixel)};
            if (seen.insert(name).second) {
                names.push_back(name);
            }
        }
    }
    return names;
}

TileRecipe recipeOf(const World& world, const TileSet::Name& name) {
    constexpr std::array recipes{flowRecipe,     reliefRecipe, pictureRecipe,       surfaceRecipe,
                                 materialRecipe, humpsRecipe,  exportedWavesRecipe, looksRecipe};
    return recipes[static_cast<int>(name.first)](world, name.second);
}

} // namespace

const TileSet::Entry* Frame::tileFor(Layer layer, TileId id) const {
    const TileSet::Entry* entry = tiles.covering(layer, sourceOf(layer, id, *world, exportPixel));
    return entry == nullptr || entry->second->texels.empty() ? nullptr : entry;
}

LiveView::LiveView(std::shared_ptr<Evaluator> evaluator, std::function<void()> onNews)
    : onNews_(std::move(onNews)),
      worlds_(std::move(evaluator),
              [this] {
                  const std::scoped_lock lock(mutex_);
                  requestWork();
              }),
      thread_([this](const std::stop_token& closing) { run(closing); }) {}

LiveView::~LiveView() {
    thread_.request_stop();
    cancel();
}

void LiveView::requestWork() {
    hasWork_ = revision_.number > 0;
    changed_.notify_all();
}

bool LiveView::hasNewerWork() const {
    const std::scoped_lock lock(mutex_);
    return hasWork_;
}

int LiveView::setDocument(Document document, bool isDraft) {
    const std::scoped_lock lock(mutex_);
    // A step of a drag is finished even if another has come, or a fast drag would show nothing.
    if (!isDraft || !revision_.isDraft) {
        std::exchange(stop_, {}).request_stop();
    }
    revision_ = {std::move(document), revision_.number + 1, isDraft};
    requestWork();
    return revision_.number;
}

void LiveView::setCamera(const Camera& camera) {
    const std::scoped_lock lock(mutex_);
    if (camera_ != camera) {
        camera_ = camera;
        requestWork();
    }
}

void LiveView::setExportPixel(double metres) {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(exportPixel_, metres) != metres) {
        requestWork();
    }
}

void LiveView::cancel() {
    const std::scoped_lock lock(mutex_);
    std::exchange(stop_, {}).request_stop();
    hasWork_ = false;
    worlds_.cancel();
    changed_.notify_all();
}

std::shared_ptr<const Frame> LiveView::frame() const {
    const std::scoped_lock lock(mutex_);
    return frame_;
}

Progress LiveView::progress() const {
    const std::scoped_lock lock(mutex_);
    return {worlds_.isSolving(), hasWork_ || isWorking_, fraction_};
}

void LiveView::waitForRevision(int revision) const {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return frame_->world && frame_->world->revision >= revision; });
}

void LiveView::waitUntilIdle() const {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return !hasWork_ && !isWorking_ && !worlds_.isSolving(); });
}

void LiveView::run(const std::stop_token& closing) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, closing, [&] { return hasWork_; }) && !closing.stop_requested()) {
        hasWork_ = false;
        isWorking_ = true;
        fraction_ = 0;
        const Revision revision = revision_;
        const std::optional<Camera> camera = camera_;
        next_.exportPixel = exportPixel_;
        const std::stop_token stop = stop_.get_token();
        lock.unlock();
        try {
            refresh(revision, camera, stop);
        } catch (const Cancelled&) {
        } catch (const std::exception& error) {
            next_.error = reasonOf(error);
            publish();
        }
        lock.lock();
        isWorking_ = false;
        changed_.notify_all();
        onNews_();
    }
}

void LiveView::refresh(const Revision& revision, const std::optional<Camera>& camera,
                       const std::stop_token& stop) {
    const std::shared_ptr<const World> world = worlds_.update(revision, stop);
    if (!world || world->revision != revision.number) {
        worlds_.solve(revision, camera);
    }
    if (!world) {
        return;
    }
    if (std::exchange(next_.world, world) != world) {
        next_.error.clear();
    }
    const auto inView = camera ? tilesInView(*camera, *world) : std::vector<TileId>();
    Names wanted = namesOf(inView, next_, 0);

    // What is on show changes all at once, and its water first.
    std::array<Names, 2> shown;
    for (const TileSet::Name& name : wanted) {
        if (next_.tiles.tiles.contains(name)) {
            shown[name.first == Layer::Flow ? 0 : 1].push_back(name);
        }
    }
    if (!shown[0].empty()) {
        world->solveEditedCells(stop);
    }
    const bool hasNewWater = compute(shown[0], stop);
    if (!shown[0].empty() && frame()->world != world) {
        updateObstacles(camera, stop);
    }
    if (hasNewWater || frame()->world != world) {
        publish();
    }
    worlds_.solve(revision, camera);
    if (revision.isDraft) {
        followDrag(std::move(shown[1]), stop);
    } else if (compute(shown[1], stop)) {
        publish();
    }

    Names spare;
    for (int levelsUp = 1; levelsUp <= spareLevels; ++levelsUp) {
        std::ranges::copy(namesOf(inView, next_, levelsUp), std::back_inserter(spare));
    }
    std::set<TileSet::Name> kept(wanted.begin(), wanted.end());
    kept.insert(spare.begin(), spare.end());
    std::erase_if(next_.tiles.tiles, [&](const auto& tile) { return !kept.contains(tile.first); });
    std::erase_if(wanted, [&](const auto& name) { return next_.tiles.tiles.contains(name); });
    const bool isComplete = fillIn(wanted, stop);
    if (updateObstacles(camera, stop) || frame()->exportPixel != next_.exportPixel) {
        publish();
    }
    if (isComplete && !revision.isDraft) {
        if (camera) {
            updateScatter(*camera, stop);
        }
        fillIn(spare, stop);
    }
}

void LiveView::followDrag(Names names, const std::stop_token& stop) {
    // Foam and materials are the slowest to follow, and wait for a pause in the drag.
    const auto foam = std::ranges::partition(
        names, [](const TileSet::Name& name) { return name.first < Layer::Surface; });
    catchUp(Names(names.begin(), foam.begin()), stop);
    if (!hasNewerWork()) {
        catchUp(Names(foam.begin(), foam.end()), stop);
    }
}

void LiveView::updateScatter(const Camera& camera, const std::stop_token& stop) {
    ScatterPainter painter(*next_.world, camera, next_.exportPixel > 0, stop);
    painter.begin(next_.scatter);
    for (bool isLast = false; !isLast;) {
        painter.paintSome(next_.scatter);
        if (next_.scatter != frame()->scatter) {
            publish();
        }
        isLast = painter.isDone() || hasNewerWork();
    }
}

bool LiveView::updateObstacles(const std::optional<Camera>& camera, const std::stop_token& stop) {
    const ShownObstacles none;
    const bool isKnown = obstaclesWorld_.lock() == next_.world;
    ShownObstacles shown =
        camera ? obstaclesInView(*camera, *next_.world, isKnown ? next_.obstacles : none, stop)
               : none;
    obstaclesWorld_ = next_.world;
    shown.swap(next_.obstacles);
    return shown != next_.obstacles;
}

void LiveView::catchUp(Names names, const std::stop_token& stop) {
    std::erase_if(names, [&](const TileSet::Name& name) {
        return next_.tiles.tiles.at(name)->key == recipeOf(*next_.world, name).key;
    });
    // It goes on from where it was last interrupted, so that every tile gets its turn.
    std::ranges::sort(names);
    std::ranges::rotate(names, std::ranges::upper_bound(names, caughtUp_));
    const std::size_t batch = std::max(std::thread::hardware_concurrency(), 1U);
    bool isInterrupted = false;
    for (std::size_t first = 0; first < names.size() && !isInterrupted; first += batch) {
        const auto some = std::span(names).subspan(first, std::min(batch, names.size() - first));
        compute(some, stop);
        caughtUp_ = some.back();
        isInterrupted = hasNewerWork();
    }
    if (!names.empty()) {
        publish();
    }
}

bool LiveView::fillIn(const Names& names, const std::stop_token& stop) {
    const std::size_t batch =
        drawnLayers(false).size() * 2 * std::thread::hardware_concurrency() + 1;
    for (std::size_t first = 0; first < names.size(); first += batch) {
        if (compute(std::span(names).subspan(first, std::min(batch, names.size() - first)), stop)) {
            publish();
        }
        const std::scoped_lock lock(mutex_);
        fraction_ = static_cast<double>(first) / static_cast<double>(names.size());
        if (hasWork_) {
            return false;
        }
    }
    return true;
}

bool LiveView::compute(std::span<const TileSet::Name> names, const std::stop_token& stop) {
    static const auto nothing = std::make_shared<const TilePixels>();
    const World& world = *next_.world;
    std::vector<std::shared_ptr<const TilePixels>> results(names.size());
    parallelFor(names.size(), stop, [&](std::size_t index) {
        const TileRecipe recipe = recipeOf(world, names[index]);
        const auto old = next_.tiles.tiles.find(names[index]);
        if (old != next_.tiles.tiles.end() && old->second->key == recipe.key) {
            return;
        }
        const auto make = [&] {
            return TilePixels{recipe.key, recipe.make(stop)};
        };
        results[index] =
            recipe.make ? world.evaluator->caches().tiles.make(recipe.key, make) : nothing;
    });
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (results[index]) {
            next_.tiles.tiles[names[index]] = results[index];
        }
    }
    return std::ranges::any_of(results, [](const auto& result) { return result != nullptr; });
}

void LiveView::publish() {
    auto frame = std::make_shared<const Frame>(next_);
    {
        const std::scoped_lock lock(mutex_);
        frame_.swap(frame);
        changed_.notify_all();
    }
    onNews_();
}

} // namespace thalweg
