#pragma once

#include "preview/shown_obstacles.h"
#include "preview/shown_scatter.h"
#include "preview/tile_set.h"
#include "preview/world_keeper.h"

namespace thalweg {

/// All that there is to draw at one moment. It never changes.
struct Frame {
    std::shared_ptr<const World> world; ///< Null until the document has been evaluated.
    TileSet tiles;
    ShownObstacles obstacles;
    ShownScatter scatter;
    std::string error; ///< Why a tile is missing.
    /// If it is above 0, the frame has only what an export with pixels of this size would hold.
    double exportPixel = 0;

    /// What a layer of a tile in view is drawn from. Null if it has nothing to show there.
    const TileSet::Entry* tileFor(Layer layer, TileId id) const;
};

struct Progress {
    bool isSolving = false; ///< The whole network, which has no measure of how far it has got.
    bool isDrawing = false;
    double fraction = 0; ///< Of the tiles.

    bool isBusy() const { return isSolving || isDrawing; }
};

/// Keeps the tiles in a camera's view up to date with a document, on threads of its own. What was
/// last computed stays in the frame until something newer replaces it.
class LiveView {
public:
    /// `onNews` is called on those threads when the frame or the progress has changed.
    LiveView(std::shared_ptr<Evaluator> evaluator, std::function<void()> onNews);
    ~LiveView();

    /// Returns the number that the document's world will have as its revision.
    int setDocument(Document document, bool isDraft = false);
    void setCamera(const Camera& camera);
    /// See `Frame::exportPixel`.
    void setExportPixel(double metres);
    /// Stops all work. Tiles go on when the camera is next set, and solving when the document is.
    void cancel();

    std::shared_ptr<const Frame> frame() const;
    Progress progress() const;

    /// Until the frame shows the flow of a revision in the tiles that were in view already.
    void waitForRevision(int revision) const;
    void waitUntilIdle() const;

private:
    using Names = std::vector<TileSet::Name>;

    void run(const std::stop_token& closing);
    /// The mutex must be held.
    void requestWork();
    bool hasNewerWork() const;
    void refresh(const Revision& revision, const std::optional<Camera>& camera,
                 const std::stop_token& stop);
    /// For the ground during a drag, which gives way to the water of the next step.
    void catchUp(Names names, const std::stop_token& stop);
    void followDrag(Names names, const std::stop_token& stop);
    /// False if newer work interrupted it.
    bool fillIn(const Names& names, const std::stop_token& stop);
    /// Returns whether any tile changed.
    bool compute(std::span<const TileSet::Name> names, const std::stop_token& stop);
    /// Returns whether any changed.
    bool updateObstacles(const std::optional<Camera>& camera, const std::stop_token& stop);
    /// It gives way to newer work.
    void updateScatter(const Camera& camera, const std::stop_token& stop);
    void publish();

    std::function<void()> onNews_;
    // Only the thread touches these three.
    Frame next_;
    std::weak_ptr<const World> obstaclesWorld_;
    TileSet::Name caughtUp_;

    mutable std::mutex mutex_;
    mutable std::condition_variable_any changed_;
    Revision revision_;
    std::optional<Camera> camera_;
    double exportPixel_ = 0;
    std::shared_ptr<const Frame> frame_ = std::make_shared<Frame>();
    std::stop_source stop_;
    bool hasWork_ = false;
    bool isWorking_ = false;
    double fraction_ = 0;

    WorldKeeper worlds_;
    std::jthread thread_;
};

} // namespace thalweg
