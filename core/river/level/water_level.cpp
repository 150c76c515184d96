#include "level/water_level.h"

#include "base/memory.h"
#include "level/level_fitting.h"
#include "level/level_reconciling.h"

namespace thalweg {

int WaterLevels::poolAt(Point point, bool lakesOnly) const {
    constexpr double onShoreMetres = 0.05;
    const Box near = boxAround(point, onShoreMetres);
    for (const int pool : poolBounds.touching(near)) {
        const SegmentIndex& edges = pools[pool].edges;
        const auto isOnEdge = [&](int edge) {
            return edges[edge].distanceTo(point) < onShoreMetres;
        };
        if ((pools[pool].isLake || !lakesOnly) &&
            (std::ranges::any_of(edges.touching(near), isOnEdge) || edges.encloses(point))) {
            return pool;
        }
    }
    return -1;
}

void WaterLevels::setLedges(std::vector<Ledge> all) {
    ledges = std::move(all);
    std::vector<Box> bounds(ledges.size());
    std::ranges::transform(ledges, bounds.begin(), &Ledge::bounds);
    ledgeBounds = BoxIndex(bounds);
}

std::vector<Ledge> WaterLevels::ledgesTouching(const Box& box) const {
    std::vector<Ledge> near;
    for (const int ledge : ledgeBounds.touching(box)) {
        near.push_back(ledges[ledge]);
    }
    return near;
}

std::size_t WaterLevels::bytes() const {
    std::size_t total = bytesOf(ofStations, pools, ledges);
    for (const std::vector<double>& ofCourse : ofStations) {
        total += bytesOf(ofCourse);
    }
    for (const Pool& pool : pools) {
        total += pool.edges.bytes();
    }
    return total;
}

WaterLevels solveLevels(const Hydraulics& hydraulics, const BankLayout& layout,
                        const Ground& ground, const LevelSettings& settings,
                        const std::stop_token& stop) {
    const auto makeSampler = [&]() -> HeightAt {
        return [offset = settings.offset,
                heightAt = ground.sampler ? ground.sampler() : HeightAt()](Point point) {
            return offset + (heightAt ? heightAt(point) : 0);
        };
    };
    const RiverNetwork& network = hydraulics.network;
    const Courses& courses = layout.courses;
    FittedLevels fitted =
        fitLevels(hydraulics, courses, {makeSampler, ground.pixelSize, ground.bounds},
                  settings.smoothing, stop);
    WaterLevels& levels = fitted.levels;
    if (settings.greatestFill) {
        cutToGround(hydraulics, courses, *settings.greatestFill, fitted);
    }

    const std::vector<PlacedLevel> pins = placeLevelPins(layout, settings.pins, levels.problems);
    bendTowardsPins(courses, pins, levels.ofStations);
    reconcileLevels(hydraulics, courses, pins, fitted);

    reportOffTerrain(network, courses, fitted);
    if (ground.sampler) {
        reportFarFromGround(network, courses, ground.pixelSize, fitted);
    }
    reportUnmetPins(pins, levels.ofStations, levels.problems);
    levels.setLedges(
        ledgesOf(courses, levels.ofStations, pins, ground.sampler ? makeSampler() : HeightAt()));
    return std::move(levels);
}

} // namespace thalweg
