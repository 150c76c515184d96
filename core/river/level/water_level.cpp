#include "level/water_level.h"

#include "base/memory.h"
#include "level/backwater.h"
#include "level/level_doubts.h"
#include "level/level_fitting.h"
#include "level/level_reconciling.h"

namespace thalweg {
namespace {

/// The same ground with a height added to it. Where there is no terrain, it is that height alone.
Ground raisedBy(const Ground& ground, const HeightAt& added) {
    Ground raised = ground;
    raised.isTerrain = ground.isTerrain && ground.sampler;
    raised.sampler = [added, sampler = ground.sampler]() -> HeightAt {
        return [added, heightAt = sampler ? sampler() : HeightAt()](Point point) {
            return added(point) + (heightAt ? heightAt(point) : 0);
        };
    };
    return raised;
}

/// Returns how far the Terrain brush has moved each fitted level, and notes it for each pool.
CourseLevels sculptedLevelsOf(const Hydraulics& hydraulics, const Courses& courses,
                              const Ground& ground, const LevelSettings& settings,
                              WaterLevels& fitted, const std::stop_token& stop) {
    const Ground bare = raisedBy(ground, [&](Point point) { return -ground.sculpted(point); });
    WaterLevels levels = fitLevels(hydraulics, courses, bare, settings, stop).levels;
    for (std::size_t pool = 0; pool < levels.pools.size(); ++pool) {
        fitted.pools[pool].sculpted = fitted.pools[pool].level - levels.pools[pool].level;
    }
    for (std::size_t course = 0; course < courses.size(); ++course) {
        std::ranges::transform(fitted.ofStations[course], levels.ofStations[course],
                               levels.ofStations[course].begin(), std::minus());
    }
    return std::move(levels.ofStations);
}

/// With no terrain, no pin and no structure, there is no slope to solve a profile on.
bool hasSlope(const Ground& ground, const Courses& courses, const std::vector<PlacedLevel>& pins) {
    return ground.sampler || !pins.empty() ||
           std::ranges::any_of(courses,
                               [](const Course& course) { return !course.structures.empty(); });
}

/// A structure has stations of its own, and needs no ledge.
bool spansStructure(const Ledge& ledge, const BankLayout& layout) {
    for (const int cell : layout.cellBounds.touching(ledge.bounds)) {
        for (const Span& span : layout.cells[cell].spans) {
            if (std::ranges::any_of(layout.stations(span), [&](const Station& station) {
                    return station.isStructureRow && ledge.bounds.contains(station.centre);
                })) {
                return true;
            }
        }
    }
    return false;
}

} // namespace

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

Shoals WaterLevels::shoalsTouching(const Box& box) const {
    Shoals found;
    std::ranges::copy_if(shoals, std::back_inserter(found),
                         [&](const auto& shoal) { return shoal->window.bounds().touches(box); });
    return found;
}

std::vector<Ledge> WaterLevels::ledgesTouching(const Box& box) const {
    std::vector<Ledge> near;
    for (const int ledge : ledgeBounds.touching(box)) {
        near.push_back(ledges[ledge]);
    }
    return near;
}

std::size_t WaterLevels::bytes() const {
    std::size_t total = bytesOf(ofStations, flows, pools, ledges);
    for (const std::vector<StationFlow>& ofCourse : flows) {
        total += bytesOf(ofCourse);
    }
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
    const Ground raised = raisedBy(ground, [&](Point) { return settings.offset; });
    const RiverNetwork& network = hydraulics.network;
    const Courses& courses = layout.courses;
    FittedLevels fitted = fitLevels(hydraulics, courses, raised, settings, stop);
    WaterLevels& levels = fitted.levels;
    const CourseLevels sculpted =
        settings.profile && ground.sculpted
            ? sculptedLevelsOf(hydraulics, courses, raised, settings, levels, stop)
            : CourseLevels();
    if (settings.greatestFill) {
        cutToGround(hydraulics, courses, *settings.greatestFill, fitted);
    }

    const std::vector<PlacedLevel> pins = placeLevelPins(layout, settings.pins, levels.problems);
    const std::vector<PlacedLevel> fittedPins =
        settings.profile ? pinsAtStations(courses, pins, levels.ofStations) : pins;
    bendTowardsPins(courses, fittedPins, levels.ofStations);
    reconcileLevels(hydraulics, courses, fittedPins, fitted);
    const std::vector<PlacedLevel> met =
        metPins(pins, fittedPins, levels.ofStations, levels.problems);

    reportOffTerrain(network, courses, fitted);
    if (ground.sampler) {
        reportFarFromGround(network, courses, ground.pixelSize, fitted);
        reportOffValley(network, courses, raised, fitted);
        reportBelowSeaLevel(hydraulics, courses, fitted);
    }
    if (!settings.profile) {
        reportNeedOfHydraulics(courses, levels.problems);
    } else if (hasSlope(ground, courses, pins)) {
        solveBackwater(hydraulics, courses, ground, *settings.profile, met, sculpted, fitted, stop);
    }
    std::vector<Ledge> ledges =
        ledgesOf(courses, levels.ofStations, pins, ground.sampler ? raised.sampler() : HeightAt());
    std::erase_if(ledges, [&](const Ledge& ledge) { return spansStructure(ledge, layout); });
    levels.setLedges(std::move(ledges));
    return std::move(levels);
}

} // namespace thalweg
