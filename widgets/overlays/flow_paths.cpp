#include "overlays/flow_paths.h"

#include "preview/tile_choice.h"
#include "support/qt_text.h"

#include <algorithm>

namespace thalweg {
namespace {

constexpr int blocksAcross = 8;
constexpr int pathSteps = 16;
constexpr double stepTexels = 2.5;
constexpr double stillSpeed = 1e-3;

/// The wet texel nearest to a random place in a block, but clear of the banks if it can be.
std::optional<Point> seedIn(const TileSet::Entry& tile, int block, Key random) {
    constexpr int side = TileId::innerPixels / blocksAcross;
    const Window window = tile.first.second.window();
    const auto startOf = [](int number) {
        return TileId::borderPixels + number * TileId::innerPixels / blocksAcross;
    };
    const int left = startOf(block % blocksAcross);
    const int top = startOf(block / blocksAcross);
    const Point wanted{left + side * (0.25 + static_cast<double>(random % 64) / 128),
                       top + side * (0.25 + static_cast<double>(random / 64 % 64) / 128)};
    std::optional<Point> seed;
    double leastCost = 0.45 * side;
    for (int row = top; row < top + side; ++row) {
        for (int column = left; column < left + side; ++column) {
            const double inside = tile.second->texels[row * TileId::pixels + column][3];
            if (inside <= 0) {
                continue;
            }
            const double cost = distance({1.0 * column, 1.0 * row}, wanted) -
                                2 * std::min(inside / window.pixelSize, 2.0);
            if (cost < leastCost) {
                leastCost = cost;
                seed = window.toMap(column, row);
            }
        }
    }
    return seed;
}

FlowPath traceFrom(const SceneView& view, Point point, double step) {
    const TileSet& tiles = view.frame->tiles;
    const double haste = std::max(1.0, 6 * view.camera.metresPerPixel);
    FlowPath path{.speed = norm(tiles.velocityAt(point).value_or(Point()))};
    double time = 0;
    while (path.pixels.size() <= pathSteps) {
        const auto here = tiles.velocityAt(point);
        const auto pixel = view.toPixel(point);
        if (!here || !pixel) {
            break;
        }
        path.pixels.append(toQt(*pixel));
        path.seconds.push_back(time);
        const Point midway = tiles.velocityAt(point + unit(*here) * (step / 2)).value_or(*here);
        if (norm(midway) < stillSpeed) {
            break;
        }
        point += unit(midway) * step;
        time += step / (norm(midway) * haste);
    }
    return path;
}

bool isSeen(const SceneView& view, Point point) {
    const Camera& camera = view.camera;
    const auto pixel = view.toPixel(point);
    if (!pixel || !Box{{}, camera.size}.grown(40).contains(*pixel)) {
        return false;
    }
    if (camera.isTop()) {
        return true;
    }
    const Position seed = view.frame->tiles.drape(camera, point);
    const Position eye = camera.eye();
    const auto isHiddenAt = [&](double fraction) {
        const Position ground = view.frame->tiles.drape(camera, mix(seed.map, eye.map, fraction));
        return ground.height > mix(seed.height, eye.height, fraction);
    };
    return camera.metresPerPixelAt(seed) < 3 * camera.metresPerPixel &&
           std::ranges::none_of(std::array{0.03, 0.07, 0.15, 0.3, 0.5}, isHiddenAt);
}

} // namespace

QPointF FlowPath::at(double time) const {
    const auto next = std::upper_bound(seconds.begin() + 1, seconds.end() - 1, time);
    const auto index = next - seconds.begin();
    const double fraction = std::clamp((time - next[-1]) / (*next - next[-1]), 0.0, 1.0);
    return pixels[index - 1] + (pixels[index] - pixels[index - 1]) * fraction;
}

std::vector<FlowPath> traceFlowPaths(const SceneView& view) {
    std::vector<FlowPath> paths;
    for (const TileId id : tilesInView(view.camera, *view.frame->world)) {
        const auto tile = view.frame->tiles.tiles.find({Layer::Flow, id});
        if (tile == view.frame->tiles.tiles.end() || tile->second->texels.empty()) {
            continue;
        }
        for (int block = 0; block < blocksAcross * blocksAcross; ++block) {
            const Key random = hashOf(id.level, id.index, block);
            const auto seed = seedIn(*tile, block, random);
            if (!seed || !isSeen(view, *seed)) {
                continue;
            }
            FlowPath path = traceFrom(view, *seed, stepTexels * id.pixelSize());
            path.phase = static_cast<double>(random >> 48) / 65536;
            if (path.pixels.size() > 2) {
                paths.push_back(std::move(path));
            }
        }
    }
    return paths;
}

} // namespace thalweg
