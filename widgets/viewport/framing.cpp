#include "viewport/framing.h"

#include "bake/export_frame.h"
#include "base/angles.h"

namespace thalweg {
namespace {

constexpr double emptyPlotMetres = 500;
constexpr double mapMargin = 1.08;
/// Perspective brings the far half of a box closer together, so an orbit can be nearer.
constexpr double orbitMargin = 0.8;
/// They are in the order of `ViewMode`.
constexpr std::array<std::string_view, 3> viewNames{"top", "orbit", "walk"};

/// Returns not-a-number if the ground there has not been read yet.
double heightNear(Point point, const Frame& frame) {
    const auto texel = frame.tiles.sample(Layer::Relief, point);
    return texel ? (*texel)[reliefHeight] : std::nan("");
}

} // namespace

Box homeOf(const World& world) {
    const RiverNetwork& network = world.water->allHydraulics().network;
    if (!network.reaches.empty() || !network.areas.empty()) {
        return boundsOf(network).grown(10);
    }
    if (world.bounds.empty() && !world.pictures.empty()) {
        return world.pictures.back()->image->bounds();
    }
    return world.bounds.empty() ? boxAround({}, emptyPlotMetres / 2) : world.bounds;
}

Camera framed(Camera camera, const Box& box, const Frame& frame) {
    camera = camera.mode == ViewMode::Walk ? orbitFromWalk(camera) : camera;
    camera.frame(box);
    camera.metresPerPixel *= camera.isTop() ? mapMargin : orbitMargin;
    const double height = heightNear(box.centre(), frame);
    if (!std::isnan(height)) {
        camera.target.height = height;
    } else if (frame.world) {
        camera.target.height = mix(frame.world->lowest, frame.world->highest, 0.3);
    }
    return camera;
}

Camera settled(Camera camera, const TileSet& tiles) {
    if (camera.mode == ViewMode::Walk) {
        return standingAt(camera.eye().map, camera, tiles);
    }
    const Position ground = tiles.pick(camera, camera.size / 2);
    const double scale = camera.metresPerPixelAt(ground) / camera.metresPerPixel;
    if (camera.isTop() || (scale > 0.05 && scale < 8)) {
        camera.metresPerPixel *= scale;
        camera.target = ground;
    }
    return camera;
}

Camera lookingUpstream(Camera camera, const World& world) {
    constexpr double askewRadians = 0.3;
    const Hydraulics& hydraulics = world.water->allHydraulics();
    camera.mode = ViewMode::Orbit;
    const auto largest = std::ranges::max_element(
        hydraulics.flows, {}, [](const ReachFlow& flow) { return flow.discharge.out; });
    if (largest != hydraulics.flows.end()) {
        const Reach& reach = *hydraulics.network.reaches[largest - hydraulics.flows.begin()];
        const Point upstream = homeOf(world).centre() - reach.points.back();
        camera.heading = std::atan2(upstream.x, upstream.y) + askewRadians;
    }
    return camera;
}

Camera standingAt(Point place, Camera camera, const TileSet& tiles) {
    constexpr double eyeMetres = 1.7;
    constexpr double rangeMetres = 30;
    const auto ground = tiles.sample(Layer::Relief, place);
    const double before =
        camera.mode == ViewMode::Walk ? camera.eye().height - eyeMetres : camera.target.height;
    const double height = (ground ? (*ground)[reliefHeight] : before) + eyeMetres;
    camera.mode = ViewMode::Walk;
    camera.metresPerPixel *= rangeMetres / camera.range();
    camera.moveEyeTo({place, height});
    return camera;
}

double exportPixelOf(const World& world) {
    return world.water->field.layout().cells.empty() ? 1 : pixelSizeOf(*world.scene);
}

Bookmark bookmarkOf(const Camera& camera, std::string name) {
    return {std::move(name),
            std::string(viewNames.at(static_cast<int>(camera.mode))),
            camera.target.map,
            camera.target.height,
            camera.metresPerPixel * camera.size.y,
            std::remainder(camera.heading / radiansPerDegree, 360),
            camera.pitch / radiansPerDegree};
}

Camera cameraOf(const Bookmark& bookmark, Point size) {
    Camera camera{
        static_cast<ViewMode>(std::ranges::find(viewNames, bookmark.view) - viewNames.begin()),
        {bookmark.target, bookmark.height},
        bookmark.span / size.y,
        bookmark.heading * radiansPerDegree,
        bookmark.pitch * radiansPerDegree,
        size};
    // A script may give a pitch that the camera does not allow.
    camera.turn(0, 0);
    return camera;
}

Camera orbitFromWalk(Camera camera) {
    camera.target = camera.eye();
    camera.mode = ViewMode::Orbit;
    camera.pitch = Camera().pitch;
    camera.metresPerPixel *= 2;
    return camera;
}

} // namespace thalweg
