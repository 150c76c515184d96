#include "bake/export_estimate.h"

#include "base/parallel.h"
#include "fields/flow_tiles.h"

#include "bake/export_scatter.h"
#include <fmt/format.h>
#include <numeric>

namespace thalweg {
namespace {

/// The measures of a scene that an export's size and time grow with.
struct ExportLoad {
    double aspect = 1; ///< This is the shorter side over the longer.
    double shoreMetres = 0;
    double shorePixels = 0;
    double wetPixels = 0;
    double nearPixels = 0; ///< These are the pixels of the blocks that touch water.
    double waterTriangles = 0;
    double groundSamples = 0; ///< A terrain mesh is made from this many heights.
    double dressedSquareMetres = 0;
    double fallQuads = 0; ///< These are the faces of all the frames of the waterfalls.
};

double shoreMetresOf(const BankLayout& layout, const Cell& cell) {
    double metres = 0;
    for (const Span& span : cell.spans) {
        for (int index = span.first; index < span.last; ++index) {
            metres += layout.station(span.course, index).hasOwnBanks
                          ? 2 * layout.courses[span.course].interval(index).length()
                          : 0;
        }
    }
    for (const Polygon& area : cell.areas) {
        for (const Ring& ring : area) {
            metres += perimeterOf(ring);
        }
    }
    return metres;
}

/// A cell's mesh grows with the points of its outline.
double outlinePointsOf(const Cell& cell) {
    constexpr std::size_t pointsPerObstacle = 24;
    std::size_t points = 1 + pointsPerObstacle * cell.obstacles.size();
    for (const Span& span : cell.spans) {
        points += 2 * static_cast<std::size_t>(span.last - span.first);
    }
    for (const Polygon& area : cell.areas) {
        for (const Ring& ring : area) {
            points += ring.size();
        }
    }
    return static_cast<double>(points);
}

/// Meshes a few cells, each chosen with a chance in proportion to its outline's points.
double sampledTriangles(const FlowField& field, const std::vector<int>& cells,
                        const std::stop_token& stop) {
    constexpr std::size_t sampleCount = 12;
    std::vector<double> totals;
    totals.reserve(cells.size());
    for (const int cell : cells) {
        totals.push_back((totals.empty() ? 0 : totals.back()) +
                         outlinePointsOf(field.layout().cells[cell]));
    }
    std::array<double, sampleCount> ratios{};
    parallelFor(cells.empty() ? 0 : sampleCount, stop, [&](std::size_t sample) {
        const double total = totals.back() * (static_cast<double>(sample) + 0.5) / sampleCount;
        const int cell = cells[std::ranges::lower_bound(totals, total) - totals.begin()];
        ratios.at(sample) = totals.back() *
                            static_cast<double>(field.bed(cell)->mesh.triangles.size()) /
                            outlinePointsOf(field.layout().cells[cell]);
    });
    return std::accumulate(ratios.begin(), ratios.end(), 0.0) / sampleCount;
}

ExportLoad loadOf(const Scene& scene, const ExportFrame& frame, const std::stop_token& stop) {
    const BankLayout& layout = scene.water->field.layout();
    const Box region = scene.settings.extent.value_or(layout.bounds());
    const std::vector<int> cells = layout.cellBounds.touching(region);
    const double pixel = frame.grid.pixelSize;
    const double wetArea = wetAreaWithin(layout, region);
    const auto allPixels = static_cast<double>(frame.extent.columns * frame.extent.rows);
    const auto [shorter, longer] = std::minmax(frame.extent.columns, frame.extent.rows);
    ExportLoad load{.aspect = static_cast<double>(shorter) / static_cast<double>(longer),
                    .wetPixels = wetArea / (pixel * pixel),
                    .waterTriangles = sampledTriangles(scene.water->field, cells, stop)};
    for (const int cell : cells) {
        load.shoreMetres += shoreMetresOf(layout, layout.cells[cell]);
    }
    load.shorePixels = load.shoreMetres / pixel;
    load.nearPixels = std::min(allPixels, load.wetPixels + load.shorePixels * FlowTiles::blockSize);
    load.groundSamples = scene.terrain ? std::pow(terrainSideOf(frame, scene.settings), 2) : 0;
    const ScatterSettings& scatter = scene.water->scatter;
    const auto addDressed = [&](const auto& nodes) {
        for (const auto& node : nodes) {
            load.dressedSquareMetres += wetAreaWithin(layout, region.intersection(node.extent));
        }
    };
    addDressed(scatter.pebbles);
    addDressed(scatter.plants);
    for (const ExportFall& fall : exportFalls({*scene.water, *scene.caches, stop}, region)) {
        load.fallQuads += fall.frames * static_cast<double>(fall.frame(0).quads.size());
    }
    return load;
}

// The rates below were fitted to bakes of the samples and of a real valley, in every preset.

double textureBytesOf(const ExportLoad& load, const ExportPlan& plan) {
    // Smooth water compresses well, so most of a map's size lies along its shores.
    const double weighed = 0.12 * load.wetPixels + 8.2 * load.shorePixels;
    return plan.textureBytes * weighed * (plan.coversBanks ? 2.4 : 1) + 0.08 * plan.framePixels;
}

double groundBytesOf(const ExportLoad& load, const ExportPlan& plan) {
    const double mesh = 8 * std::min(load.groundSamples, 1e6) + 650 * load.shoreMetres;
    return plan.heights * plan.heightBytes * (plan.hasRawHeights ? 1 : 0.45) +
           (plan.hasGroundWeights ? 50 * load.shoreMetres : 0) +
           (plan.hasTerrainMesh && load.groundSamples > 0 ? mesh : 0);
}

double exportBytesOf(const ExportLoad& load, const ExportPlan& plan) {
    const double previewBytes = 2e6 * load.aspect;
    constexpr double materialBytes = 11.7e6;
    const double water = load.waterTriangles * (plan.hasTextMeshes ? 210 : 120);
    const double props = 1.4e6 + load.shoreMetres * (plan.hasTextMeshes ? 480 : 280) +
                         27 * load.dressedSquareMetres + 25 * load.fallQuads;
    return previewBytes + textureBytesOf(load, plan) + groundBytesOf(load, plan) +
           (plan.hasWaterMesh ? water : 0) + (plan.hasProps ? props : 0) +
           (plan.hasMaterial ? materialBytes : 0);
}

/// Returns the seconds that a stage takes on one thread.
double stageSecondsOf(ExportStage stage, const ExportLoad& load, const ExportPlan& plan) {
    const double material = plan.hasMaterial ? 1.7 : 0;
    const double bankPixels = load.nearPixels - load.wetPixels;
    switch (stage) {
    case ExportStage::Ranges:
        return plan.findsRanges ? 1.5e-7 * load.nearPixels : 0;
    case ExportStage::Textures:
        return plan.textureBytes * (1.5e-8 * load.wetPixels + 4.3e-8 * bankPixels) +
               2e-7 * plan.framePixels;
    case ExportStage::Heights:
        return plan.heights > 0 ? 3e-7 * plan.heights + 7e-5 * load.shoreMetres : 0;
    case ExportStage::WaterMesh:
        return (plan.hasWaterMesh ? 8e-6 * load.waterTriangles : 0) +
               (plan.hasTerrainMesh ? 0 : material);
    case ExportStage::TerrainMesh:
        return plan.hasTerrainMesh ? 0.8 + 1.2e-4 * load.shoreMetres + material : 0;
    default:
        return plan.hasProps ? 7.5e-5 * load.shoreMetres + 2.3e-5 * load.dressedSquareMetres +
                                   1e-6 * load.fallQuads
                             : 0;
    }
}

/// Returns a positive value to one or two figures.
double roughly(double value) {
    const double step = std::pow(10, std::floor(std::log10(value / 2)));
    return step * std::round(value / step);
}

} // namespace

double ExportEstimate::seconds() const {
    return std::accumulate(stageSeconds.begin(), stageSeconds.end(), solvingSeconds);
}

std::string ExportEstimate::describe() const {
    const std::string size = bytes < 1e9 ? fmt::format("{:g} MB", roughly(bytes / 1e6))
                                         : fmt::format("{:g} GB", roughly(bytes / 1e9));
    const std::string time = seconds() < 100
                                 ? fmt::format("{:g} s", std::ceil(roughly(seconds())))
                                 : fmt::format("{:g} minutes", std::ceil(roughly(seconds() / 60)));
    return fmt::format("About {}, in {}", size, time);
}

ExportEstimate estimateExport(const Scene& scene, const ExportFrame& frame, const ExportPlan& plan,
                              const std::stop_token& stop) {
    // About a sixth of the work cannot be shared between threads.
    constexpr double serialFraction = 0.15;
    const double fraction = mix(1.0 / threadCount(), 1, serialFraction);
    const ExportLoad load = loadOf(scene, frame, stop);
    ExportEstimate estimate{exportBytesOf(load, plan),
                            fraction * (0.3 + 1e-5 * load.waterTriangles)};
    for (std::size_t stage = 0; stage < estimate.stageSeconds.size(); ++stage) {
        estimate.stageSeconds.at(stage) =
            fraction * stageSecondsOf(static_cast<ExportStage>(stage), load, plan);
    }
    return estimate;
}

} // namespace thalweg
