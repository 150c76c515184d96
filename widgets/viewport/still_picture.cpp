#include "viewport/still_picture.h"

#include "base/error.h"
#include "document/bookmarks.h"
#include "overlays/overlays.h"
#include "scene/scene_renderer.h"
#include "viewport/framing.h"

#include <QPainter>

namespace thalweg {
namespace {

constexpr int supersampling = 2;
constexpr double stepBack = 1.04;
constexpr int mostStepsBack = 30;

std::shared_ptr<const Frame> finishedFrame(const LiveView& live) {
    live.waitUntilIdle();
    auto frame = live.frame();
    const std::string& error = frame->error.empty() ? frame->world->error : frame->error;
    if (!error.empty()) {
        throw Error("{}", error);
    }
    return frame;
}

bool seesAllRivers(const Camera& camera, const Frame& frame) {
    const auto isSeen = [&](Point point) {
        const auto pixel = camera.project(frame.tiles.drape(camera, point));
        return pixel && Box{{}, camera.size}.contains(*pixel);
    };
    return std::ranges::all_of(frame.world->water->hydraulics->graph.junctions, isSeen,
                               &Junction::position);
}

/// Particles start afresh a little before each whole minute, and take the same steps from there. So
/// stills from the same minute form a continuous animation.
void runUpTo(SceneView view, SceneRenderer& renderer) {
    constexpr double stepSeconds = 1.0 / 16;
    constexpr double headStartSeconds = 3;
    const double end = view.seconds;
    view.seconds = 60 * std::floor(end / 60) - headStartSeconds;
    for (; view.seconds < end; view.seconds += stepSeconds) {
        renderer.advance(view);
    }
}

Camera cameraFor(const Shot& shot, const Frame& frame) {
    Camera camera{.size = {1.0 * shot.size.width(), 1.0 * shot.size.height()}};
    if (shot.standpoint) {
        camera.heading = shot.heading.value_or(lookingUpstream(camera, *frame.world).heading);
        camera.pitch = shot.pitch.value_or(walkingPitch);
        return standingAt(*shot.standpoint, camera, frame.tiles);
    }
    if (shot.mode == ViewMode::Orbit) {
        camera = lookingUpstream(camera, *frame.world);
        camera.heading = shot.heading.value_or(camera.heading);
        camera.pitch = shot.pitch.value_or(camera.pitch);
    }
    camera = framed(camera, shot.extent.value_or(homeOf(*frame.world)), frame);
    if (shot.extent && camera.isTop()) {
        camera.frame(*shot.extent);
    }
    for (int step = 0; !shot.extent && step < mostStepsBack && !seesAllRivers(camera, frame);
         ++step) {
        camera.metresPerPixel *= stepBack;
    }
    return camera;
}

} // namespace

QImage renderStill(const Document& document, const Shot& shot) {
    SceneRenderer renderer(1);
    LiveView live(std::make_shared<Evaluator>(), [] {});
    live.setDocument(document);
    SceneView view{.frame = finishedFrame(live), .display = shot.display, .seconds = shot.seconds};

    live.setExportPixel(shot.display.showsExportOnly ? exportPixelOf(*view.frame->world) : 0);

    if (shot.bookmark.empty()) {
        // A first small look from above finds the height of the ground.
        live.setCamera(cameraFor({ViewMode::Top,
                                  {256, 256},
                                  0,
                                  shot.standpoint ? boxAround(*shot.standpoint, 8) : shot.extent},
                                 *view.frame));
        view.camera = cameraFor(shot, *finishedFrame(live));
    } else {
        view.camera = cameraOf(bookmarkNamed(document, shot.bookmark),
                               {1.0 * shot.size.width(), 1.0 * shot.size.height()});
    }
    live.setCamera(view.camera);
    view.frame = finishedFrame(live);

    runUpTo(view, renderer);
    renderer.draw(view, shot.size * supersampling);
    QImage image = renderer.capture()
                       .scaled(shot.size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                       .convertToFormat(QImage::Format_RGB32);
    QPainter painter(&image);
    Overlays().draw(painter, view);
    painter.end();
    return image;
}

} // namespace thalweg
