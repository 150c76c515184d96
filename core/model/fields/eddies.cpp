#include "fields/eddies.h"

#include "base/error.h"
#include "depth_averaged/flow_statistics.h"
#include "depth_averaged/stream_function_delta.h"
#include "fields/river_grid.h"

namespace thalweg {
namespace {

constexpr std::array changeMaps{"east", "south"};

Raster rasterOf(Field field) {
    Raster raster(SparseGrid::chunkSize, static_cast<int>(field.size() / SparseGrid::chunkSize));
    raster.values = std::move(field);
    return raster;
}

/// Frames end up in eight bits, and their file shrinks if they are rounded now.
Raster roundedRasterOf(Field field) {
    constexpr float steps = 256;
    std::ranges::transform(field, field.begin(),
                           [](float value) { return std::round(value * steps) / steps + 0.0F; });
    return rasterOf(std::move(field));
}

std::string frameMap(const char* name, int number) {
    return fmt::format("{} {}", name, number);
}

[[noreturn]] void refuseRun() {
    throw Error(
        "A simulation node has a run that was made by a different type of node. Run it again.");
}

std::shared_ptr<const SparseGrid> gridOfRun(const SimulationCache& run) {
    const auto chunks = run.maps.find("chunks");
    if (chunks == run.maps.end() || chunks->second.columns != 2) {
        refuseRun();
    }
    std::vector<GridIndex> places;
    for (int number = 0; number < chunks->second.rows; ++number) {
        const Point place{chunks->second.at(0, number), chunks->second.at(1, number)};
        if (!Box{{}, {1.0 * run.window.columns, 1.0 * run.window.rows}}.contains(place)) {
            refuseRun();
        }
        places.push_back({std::llround(place.y), std::llround(place.x)});
    }
    return std::make_shared<SparseGrid>(std::move(places));
}

/// Gives each node that has no value the mean of those beside it that have, so that the shore,
/// which lies between nodes, rises as far as the water next to it.
Field spreadIntoBanks(const SparseGrid& grid, const Field& values) {
    Field spread = values;
    grid.forEachPlace([&](int index, int column, int row) {
        float sum = 0;
        float count = 0;
        for (int near = 0; near < 9 && values[index] == 0; ++near) {
            const float value = values[grid.indexOf(column + near % 3 - 1, row + near / 3 - 1)];
            sum += value;
            count += value != 0 ? 1 : 0;
        }
        spread[index] += sum / std::max(count, 1.0F);
    });
    return spread;
}

/// Whether what the cells gain and lose is next to nothing beside what flows.
bool conservesWater(const MacGrid& macGrid, const Faces& change) {
    Field gains;
    measureGains(macGrid, change, gains);
    double imbalance = 0;
    double flow = 0;
    for (std::size_t index = 0; index < gains.size(); ++index) {
        imbalance += std::abs(gains[index]);
        flow += std::abs(change[0][index] * macGrid.opening[0][index]);
    }
    return imbalance <= 1e-5 * flow;
}

} // namespace

std::shared_ptr<const MacGrid> simulatedGridOf(const FlowField& field, const Window& nodes,
                                               const std::stop_token& stop) {
    const auto freedomAt = [&](Point point, double) {
        const Point place = nodes.toPixels(point);
        return freedomBeside(
            std::min({place.x, place.y, nodes.columns - 1 - place.x, nodes.rows - 1 - place.y}) -
            MacGrid::margin);
    };
    return field.cache().make(hashOf("simulated basin", nodes, field.keyWithin(nodes.bounds())),
                              [&] { return riverGridOf(field, nodes, freedomAt, stop); });
}

SimulationCache runShowing(const MacGrid& macGrid, const FlowMoment& moment) {
    SimulationCache run{.window = macGrid.window};
    Raster& chunks = run.maps["chunks"] = Raster(2, 0);
    for (const SparseGrid::Chunk& chunk : macGrid.grid->chunks()) {
        chunks.values.push_back(static_cast<float>(chunk.column));
        chunks.values.push_back(static_cast<float>(chunk.row));
        ++chunks.rows;
    }
    for (const int axis : {0, 1}) {
        run.maps[changeMaps[axis]] = rasterOf(moment.change[axis]);
    }
    run.maps["foam"] = rasterOf(moment.foam);
    if (!moment.rise.empty()) {
        run.maps["rise"] = rasterOf(moment.rise);
    }
    return run;
}

SimulationCache runSummingUp(const MacGrid& macGrid, const FlowStatistics& flow, int frames,
                             double timeStep, const std::stop_token& stop) {
    SimulationCache run = runShowing(macGrid, flow.mean());
    run.maps["turbulence"] = rasterOf(flow.turbulence());
    run.maps["frame seconds"] =
        Raster(1, frames, static_cast<float>(FlowStatistics::stepsPerFrame * timeStep));
    std::vector<FlowMoment> moments = flow.loop(frames, stop);
    for (int number = 0; number < frames; ++number) {
        FlowMoment moment = std::move(moments[number]);
        const Faces nodes = atNodes(*macGrid.grid, moment.change);
        for (const int axis : {0, 1}) {
            run.maps[frameMap(changeMaps[axis], number)] = roundedRasterOf(nodes[axis]);
        }
        run.maps[frameMap("foam", number)] = roundedRasterOf(std::move(moment.foam));
    }
    return run;
}

Eddies::Eddies(std::shared_ptr<const SimulationCache> run)
    : run_(std::move(run)), grid_(gridOfRun(*run_)) {
    if (run_->maps.contains("rise")) {
        rise_ = spreadIntoBanks(*grid_, fieldNamed("rise"));
        const auto [lowest, highest] = std::ranges::minmax(rise_);
        greatestRise_ = std::max(-lowest, highest);
    }
}

double Eddies::riseAt(Point point) const {
    const bool isInside = greatestRise_ > 0 && bounds().grown(-window().pixelSize).contains(point);
    return isInside ? grid_->interpolate(rise_, window().toPixels(point)) : 0;
}

const Field& Eddies::fieldNamed(const std::string& name) const {
    const auto found = run_->maps.find(name);
    if (found == run_->maps.end() || found->second.values.size() != grid_->size()) {
        refuseRun();
    }
    return found->second.values;
}

StreamFunctionDelta Eddies::streamDeltaOn(const FlowField& field,
                                          const std::stop_token& stop) const {
    const auto macGrid = simulatedGridOf(field, window(), stop);
    Faces change = macGrid->faces();
    for (const int axis : {0, 1}) {
        const Field& kept = fieldNamed(changeMaps[axis]);
        macGrid->grid->forEachPlace([&](int index, int column, int row) {
            change[axis][index] =
                macGrid->freedom[axis][index] > 0 ? kept[grid_->indexOf(column, row)] : 0;
        });
    }
    // It does not, if the banks have moved since the run.
    if (!conservesWater(*macGrid, change)) {
        Projection(macGrid).apply(change, 1e-5);
    }
    return {*macGrid, change};
}

int Eddies::frameCount() const {
    const auto found = run_->maps.find("frame seconds");
    return found == run_->maps.end() ? 0 : found->second.rows;
}

double Eddies::loopSeconds() const {
    return frameCount() == 0 ? 0 : frameCount() * run_->maps.at("frame seconds").values.front();
}

void Eddies::addMap(const std::string& name, double scale, const Window& pixels,
                    Raster& sums) const {
    const Field& values = fieldNamed(name);
    const PixelRect near = pixels.pixelsIn(bounds());
    for (auto row = near.row; row < near.row + near.rows; ++row) {
        for (auto column = near.column; column < near.column + near.columns; ++column) {
            if (const Point point = pixels.toMap(column, row); bounds().contains(point)) {
                sums.at(column, row) += static_cast<float>(
                    scale * grid_->interpolate(values, window().toPixels(point)));
            }
        }
    }
}

std::vector<Raster> Eddies::frame(double foamScale, int number, const Window& pixels) const {
    std::vector maps(3, Raster(pixels.columns, pixels.rows));
    addMap(frameMap(changeMaps[0], number), 1, pixels, maps[0]);
    addMap(frameMap(changeMaps[1], number), -1, pixels, maps[1]);
    Raster mean = maps[2];
    addMap("foam", foamScale, pixels, mean);
    addMap(frameMap("foam", number), foamScale, pixels, maps[2]);
    std::ranges::transform(maps[2].values, mean.values, maps[2].values.begin(),
                           [](float more, float usual) {
                               return std::exp(-usual) - std::exp(-std::max(usual + more, 0.0F));
                           });
    return maps;
}

} // namespace thalweg
