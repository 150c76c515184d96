// Flies over a small landscape and a large one at 1080p, with sprites and shockwaves, and times
// each picture. The workers finish a second's pictures beforehand, so that each has all its detail
// to upload and draw, and they are then drawn one straight after another.
//
//     flight [FRAMES [FOLDER]]        A folder gets some of the pictures.

#include "support/files.h"
#include "support/rocks.h"

#include "base/easing.h"
#include "base/perlin.h"
#include "gis/raster_writer.h"
#include "import/import.h"
#include "project/obstacle_edits.h"
#include "project/river_edits.h"
#include "scene/scene_renderer.h"

#include <fmt/core.h>

#include <QGuiApplication>

#include <chrono>
#include <numeric>

using namespace thalweg;

namespace {

constexpr QSize size(1920, 1080);
constexpr int framesPerSecond = 60;
constexpr double closestMetresPerPixel = 0.008;

/// Low hills on a slope down to the south-west, where the streams drain.
Document withHills(const Document& document, const std::filesystem::path& file) {
    constexpr double pixelSize = 12;
    const Box bounds = boundsOf(riversOf(document).network()).grown(200);
    const int side = static_cast<int>(bounds.size().x / pixelSize);
    const Window window{{bounds.low.x, bounds.high.y}, pixelSize, side, side};
    Raster heights(side, side);
    for (int pixel = 0; pixel < side * side; ++pixel) {
        const int row = pixel / side;
        const Point place = window.toMap(pixel % side, row) - bounds.low;
        heights.values[pixel] =
            static_cast<float>(0.012 * (place.x + place.y) + 2.5 * perlinNoise(place / 400, 1));
    }
    writeGeoTiff(file, {window, {}, {"height"}, "m"}, heights);
    return setDem(document, {.files = {file}});
}

/// From one rock up until some metres of the landscape are in view, and down to another rock.
class Flight {
public:
    Flight(const World& world, double metres) : metres_(metres) {
        const ObstacleSet& rocks = *world.water->field.layout().obstacles;
        for (const double fraction : {-0.1, 0.1}) {
            const Point place = world.bounds.centre() + Point{metres, metres} * fraction;
            const Point rock = rocks.touching(boxAround(place, 200)).front()->position;
            ends_.push_back({rock, TerrainTiles::Sampler(world.terrain->ground)(rock)});
        }
    }

    Camera cameraAt(double fraction) const {
        const double height = std::pow(std::sin(fraction * fullTurn / 2), 2);
        const double way = smootherStep(0.5 + 4 * (fraction - 0.5));
        return {.mode = ViewMode::Orbit,
                .target = {mix(ends_[0].map, ends_[1].map, way),
                           mix(ends_[0].height, ends_[1].height, way)},
                .metresPerPixel = closestMetresPerPixel *
                                  std::pow(metres_ / size.width() / closestMetresPerPixel, height),
                .heading = 3 * fraction,
                .pitch = mix(0.45, 0.8, height),
                .size = {1.0 * size.width(), 1.0 * size.height()}};
    }

private:
    double metres_;
    std::vector<Position> ends_;
};

/// Up to a second of a flight, from one of its frames.
std::vector<SceneView> viewsFrom(int first, int frames, const Flight& flight, LiveView& live) {
    std::vector<SceneView> views;
    for (int frame = first; frame < std::min(first + framesPerSecond, frames); ++frame) {
        const Camera camera = flight.cameraAt(1.0 * frame / frames);
        live.setCamera(camera);
        live.waitUntilIdle();
        views.push_back(
            {live.frame(), camera, {.surface = Surface::Sprites}, 1.0 * frame / framesPerSecond});
    }
    return views;
}

/// Climbs until `seenMetres` are in view. Returns the mean milliseconds.
double fly(SceneRenderer& renderer, double metres, double seenMetres, int frames,
           const QString& folder) {
    const Scratch scratch;
    LiveView live(std::make_shared<Evaluator>(768UL << 20), [] {});
    live.setDocument(withHills(rockyLandscape(metres), scratch / "hills.tif"));
    live.waitUntilIdle();
    const Flight flight(*live.frame()->world, seenMetres);
    std::vector<double> times;
    // The first picture compiles the shaders.
    renderer.draw(viewsFrom(0, 1, flight, live).front(), size);
    std::vector<SceneView> views;
    for (int frame = 0; frame < frames; ++frame) {
        if (frame % framesPerSecond == 0) {
            views = viewsFrom(frame, frames, flight, live);
        }
        const auto start = std::chrono::steady_clock::now();
        renderer.draw(views[frame % framesPerSecond], size);
        const std::chrono::duration<double, std::milli> time =
            std::chrono::steady_clock::now() - start;
        times.push_back(time.count());
        if (!folder.isEmpty() && frame % (frames / 8 + 1) == 0) {
            renderer.capture().save(
                QString("%1/%2_%3.png").arg(folder).arg(metres).arg(frame, 4, 10, QChar('0')));
        }
    }
    std::ranges::sort(times);
    const double mean = std::accumulate(times.begin(), times.end(), 0.0) / frames;
    fmt::print("{:4.1f} km, {:4.1f} km of it seen, {:6} rocks: mean {:.2f} ms, median {:.2f}, 95th "
               "percentile {:.2f}, "
               "worst {:.2f}  (limit: 8)\n",
               metres / 1000, seenMetres / 1000,
               live.frame()->world->water->field.layout().obstacles->all().size(), mean,
               times[frames / 2], times[frames * 95 / 100], times.back());
    return mean;
}

} // namespace

int main(int count, char** words) {
    prepareOpenGl();
    const QGuiApplication application(count, words);
    const QStringList arguments = QGuiApplication::arguments();
    const int frames = std::max(1, arguments.value(1, "900").toInt());
    SceneRenderer renderer;
    fmt::print("{}\n", renderer.gpu().name.toStdString());
    const double small = fly(renderer, 2500, 2500, frames, arguments.value(2));
    const double large = fly(renderer, 25'000, 2500, frames, {});
    const double whole = fly(renderer, 25'000, 25'000, frames, arguments.value(2));
    fmt::print("Large against small: {:.2f} times on the same path, and {:.2f} climbing to see it "
               "all  (target: 1.3 or less)\n",
               large / small, whole / small);
}
