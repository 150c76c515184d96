#include "bake/preview.h"

#include "bake/export_frame.h"
#include "bake/preview_marks.h"
#include "base/error.h"
#include "base/parallel.h"

#include <QBuffer>
#include <QFile>
#include <QImage>
#include <QPainter>

namespace thalweg {
namespace {

constexpr double longSidePixels = 1800;
constexpr double leastSidePixels = 640;
constexpr int bandRows = 64;
const QColor landColour(46, 49, 52);

Window windowOver(const Box& region, bool withMargin) {
    const double longSide = std::max(region.size().x, region.size().y);
    const Box framed = region.grown(withMargin ? 0.025 * longSide : 0);
    const double pixelSize = std::max(framed.size().x, framed.size().y) / longSidePixels;
    const Point pixels{std::max(std::round(framed.size().x / pixelSize), leastSidePixels),
                       std::max(std::round(framed.size().y / pixelSize), leastSidePixels / 2)};
    return {framed.centre() + Point{-pixels.x, pixels.y} * (pixelSize / 2), pixelSize,
            static_cast<int>(pixels.x), static_cast<int>(pixels.y)};
}

/// Channels thinner than a pixel or two are left to `drawThinRivers`, and need no solving.
FlowRasters flowOver(const FlowField& field, const Window& window, const std::stop_token& stop) {
    std::vector<int> cells = field.layout().cellBounds.touching(window.bounds());
    std::erase_if(cells, [&](int cell) {
        return field.layout().cells[cell].widest < thinRiverPixels * window.pixelSize;
    });
    FlowRasters rasters(window.columns, window.rows);
    parallelInOrder(cells.size(), stop, [&](std::size_t index) {
        return [&, flow = field.flow(cells[index], stop)] {
            flow.draw(window, rasters);
        };
    });
    return rasters;
}

/// Nearly all the water is slower than this, so a single jet does not wash out the colours.
double topSpeedOf(const FlowRasters& flow, const BankLayout& layout, const Window& window) {
    constexpr double fraction = 0.99;
    std::vector<double> speeds{0.01};
    for (std::size_t pixel = 0; pixel < flow.depth.values.size(); ++pixel) {
        if (flow.depth.values[pixel] > 0) {
            speeds.push_back(norm(Point{flow.east.values[pixel], flow.north.values[pixel]}));
        }
    }
    for (const Course& course : layout.courses) {
        for (const Station& station : course.stations) {
            if (station.hasOwnBanks && window.bounds().contains(station.centre)) {
                speeds.push_back(meanSpeedAt(station));
            }
        }
    }
    const auto top =
        speeds.begin() + static_cast<std::ptrdiff_t>(fraction * static_cast<double>(speeds.size()));
    std::ranges::nth_element(speeds, top);
    return roundedUp(std::max(*top, 0.01));
}

/// How lit the ground is, from 0 to 1, by a sun in the north-west.
Raster shadeOver(const Terrain* terrain, const Window& window, const std::stop_token& stop) {
    Raster shade(window.columns, window.rows, noValue);
    const std::size_t bands = terrain == nullptr ? 0 : (window.rows + bandRows - 1) / bandRows;
    // Slopes taken over less than the DEM's own pixel would show its grid.
    const int span =
        terrain == nullptr
            ? 1
            : std::clamp<int>(std::lround(terrain->uncarved().grid().pixelSize / window.pixelSize),
                              1, 64);
    parallelFor(bands, stop, [&](std::size_t band) {
        const int top = static_cast<int>(band) * bandRows;
        const int rows = std::min(bandRows, window.rows - top);
        const PixelRect rect = PixelRect{0, top, window.columns, rows}.grown(span);
        const Raster heights = terrain->uncarved().heights(window.part(rect));
        for (int row = span; row < rows + span; ++row) {
            for (int column = span; column < window.columns + span; ++column) {
                const Point slope =
                    Point{heights.at(column + span, row) - heights.at(column - span, row),
                          heights.at(column, row - span) - heights.at(column, row + span)} /
                    (span * window.pixelSize);
                const double light =
                    (0.707 + 0.5 * (slope.x - slope.y)) / std::sqrt(1 + dot(slope, slope));
                shade.at(column - span, top + row - span) =
                    static_cast<float>(std::max(light, 0.0));
            }
        }
    });
    return shade;
}

void paintPixels(QImage& image, const FlowRasters& flow, const Raster& shade, double topSpeed) {
    for (int row = 0; row < shade.rows; ++row) {
        auto* line = reinterpret_cast<QRgb*>(image.scanLine(row));
        for (int column = 0; column < shade.columns; ++column) {
            const float light = shade.at(column, row);
            if (flow.depth.at(column, row) > 0) {
                line[column] = speedColour(norm(flow.velocityAt(column, row)) / topSpeed);
            } else if (!std::isnan(light)) {
                const auto level = [&](double dark, double lit) {
                    return static_cast<int>(mix(dark, lit, light));
                };
                line[column] = qRgb(level(22, 92), level(24, 92), level(27, 84));
            }
        }
    }
}

} // namespace

void writePreview(const Scene& scene, const Box& region, const std::filesystem::path& path,
                  const std::stop_token& stop) {
    const FlowField& field = scene.water->field;
    const Window window = windowOver(region, !scene.settings.extent);
    const FlowRasters flow = flowOver(field, window, stop);
    const double topSpeed = topSpeedOf(flow, field.layout(), window);
    QImage image(window.columns, window.rows + legendRows, QImage::Format_RGB32);
    image.fill(landColour);
    const Key groundKey = scene.terrain ? scene.terrain->uncarved().key() : 0;
    const auto shade = scene.caches->shapes.make(hashOf("preview shade", groundKey, window), [&] {
        return shadeOver(scene.terrain.get(), window, stop);
    });
    paintPixels(image, flow, *shade, topSpeed);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    drawThinRivers(painter, field.layout(), window, topSpeed);
    drawArrows(painter, field.layout(), flow, window, topSpeed);
    drawLegend(painter, window, topSpeed);
    painter.end();
    constexpr int quickCompression = 80;
    QBuffer encoded;
    image.save(&encoded, "PNG", quickCompression);
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(encoded.data()) != encoded.size() ||
        !file.flush()) {
        throw Error("preview.png: cannot be written. Check that the disk has room.");
    }
}

} // namespace thalweg
