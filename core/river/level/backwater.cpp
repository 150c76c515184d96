#include "level/backwater.h"

#include "base/parallel.h"
#include "base/raster.h"
#include "level/course_profile.h"
#include "level/level_doubts.h"
#include "level/level_reconciling.h"
#include "level/pools.h"
#include "level/structure_bed.h"

#include <fmt/core.h>
#include <map>

namespace thalweg {
namespace {

/// Levels and depths are rounded, so that backwater ends where it no longer matters, and the tiles
/// further upstream keep their keys.
constexpr double levelStepMetres = 0.001;
constexpr double depthStepsPerFold = 256;
/// A depth that was given is kept, unless backwater changes it by more than this fraction.
constexpr double givenDepthSlack = 0.03;
constexpr double notableRiseMetres = 0.1;

double roundedDepth(const Station& station, double depth) {
    if (station.depthIsGiven && !station.isSurveyed &&
        std::abs(depth / station.depth - 1) < givenDepthSlack) {
        return station.depth;
    }
    return std::exp(std::round(std::log(depth) * depthStepsPerFold) / depthStepsPerFold);
}

StationFlow stationFlowOf(const Station& station, const ChannelBed& bed, std::size_t index,
                          const SectionFlow& flow, double level) {
    const ChannelSection& section = bed.sections[index];
    // A carved bed goes along with a level that is shifted, and a surveyed one cannot.
    const double depth =
        section.soundings.empty()
            ? flow.depth
            : std::max(level - section.bed, section.depthForFroude(greatestFroude));
    const WettedSection wetted = section.wettedAt(depth);
    const HydraulicJump jump = flow.jump.value_or(HydraulicJump());
    const double length = index > 0 ? section.along - bed.sections[index - 1].along : 1;
    return {static_cast<float>(roundedDepth(station, wetted.area / wetted.width)),
            static_cast<float>(wetted.width),
            static_cast<float>(std::max(0.0, flow.loss - jump.loss)),
            static_cast<float>(jump.loss),
            static_cast<float>(jump.fraction),
            static_cast<float>(section.resistance.equivalentManningN(wetted.depth)),
            static_cast<float>(-section.extraLoss / length),
            static_cast<float>(bed.sculpted[index])};
}

class BackwaterSolver {
public:
    BackwaterSolver(const Hydraulics& hydraulics, const Courses& courses,
                    const std::vector<PlacedLevel>& pins, FittedLevels& fitted)
        : hydraulics_(hydraulics),
          courses_(courses),
          pins_(pins),
          fitted_(fitted),
          levels_(fitted.levels),
          junctions_(hydraulics.graph.junctions.size(), noValue),
          mouths_(courses.size()) {
        levels_.flows.resize(courses.size());
    }

    /// The lake that each station counts as being on. A lake ends at the heel of its dam.
    std::vector<int> lakesOf(int number) const {
        std::vector<int> lakes = fitted_.grounds[number].lakes;
        for (const PlacedStructure& placed : courses_[number].structures) {
            if (!standsInLake(placed, lakes)) {
                std::fill(lakes.begin() + placed.first + HeelRow, lakes.begin() + placed.last(),
                          -1);
            }
        }
        return lakes;
    }

    void solve(int number, const ChannelBed& bed) {
        const Course& course = courses_[number];
        std::vector<double>& levels = levels_.ofStations[number];
        const std::vector<int> lakes = lakesOf(number);
        CourseProfile profile = profileFor(number, bed, lakes);
        for (int index = 0; index <= course.last(); ++index) {
            const double steps = (profile.levels[index] - levels[index]) / levelStepMetres;
            profile.levels[index] = levels[index] + std::round(steps) * levelStepMetres;
        }
        mouths_[number] = {mouthOf(course, levels, 0, 1),
                           mouthOf(course, levels, course.last(), -1)};
        levels = std::move(profile.levels);
        removeRises(profile.flows, levels);
        meetTargets(number);
        removeRises(profile.flows, levels);
        for (int index = 0; index <= course.last(); ++index) {
            const Station& station = course.stations[index];
            levels_.flows[number].push_back(
                stationFlowOf(station, bed, index, profile.flows[index], levels[index]));
            const int junction = junctionAt(course, index);
            const bool passesThrough = index > 0 && index < course.last();
            if (junction >= 0 && (passesThrough || (std::isnan(junctions_[junction]) &&
                                                    !(index == 0 && course.leaves)))) {
                junctions_[junction] = levels[index];
            }
        }
    }

    /// Shifts a course to meet the levels that are known by now: those of its junctions, its lakes
    /// and its pins. A structure keeps its own.
    void meetTargets(int number) {
        const Course& course = courses_[number];
        std::vector<double>& levels = levels_.ofStations[number];
        std::map<int, double> targets;
        for (const PlacedStructure& placed : course.structures) {
            for (const int row : {placed.first + CrestRow, placed.first + PlungeRow}) {
                targets[row] = levels[row];
            }
        }
        const std::vector<int> lakes = lakesOf(number);
        for (const auto& [pin, place, along] :
             pinsAtStations(courses_, pinsOn(number), levels_.ofStations)) {
            targets[place.station] = pin.value;
        }
        for (int index = 0; index <= course.last(); ++index) {
            const int end = index <= mouths_[number][0]   ? 0
                            : index >= mouths_[number][1] ? course.last()
                                                          : index;
            const int junction = junctionAt(course, end);
            if (lakes[index] >= 0) {
                targets[index] = levels_.pools[lakes[index]].level;
            } else if (junction >= 0 && !std::isnan(junctions_[junction])) {
                targets[index] = junctions_[junction];
            }
        }
        std::vector<LevelShift> shifts;
        for (const auto& [index, level] : targets) {
            const Station& station = course.stations[index];
            shifts.push_back({station.along, level - levels[index], station.width});
        }
        applyShifts(course, shifts, levels);
        for (const auto& [index, level] : targets) {
            levels[index] = level;
        }
    }

    /// A fork's shares do not follow its levels, so a branch may stand a little higher than the
    /// river that it leaves. This raises the water above it. Returns whether a junction or a lake
    /// rose.
    bool flood(int number) {
        const Course& course = courses_[number];
        std::vector<double>& levels = levels_.ofStations[number];
        const std::vector<int> lakes = lakesOf(number);
        bool rose = false;
        for (int index = course.last(); index >= 0; --index) {
            double& level = levels[index];
            if (index < course.last() && levels_.flows[number][index + 1].jumpLoss == 0) {
                level = std::max(level, levels[index + 1]);
            }
            const int junction = junctionAt(course, index);
            WaterLevels::Pool* lake = lakes[index] >= 0 ? &levels_.pools[lakes[index]] : nullptr;
            const bool isFixed = lake != nullptr && lake->isSet && !lake->area->dam;
            if (isFixed) {
                if (level > lake->level + notableRiseMetres) {
                    drownedLakes[lakes[index]] = course.stations[index].centre;
                }
                level = lake->level;
            }
            for (double* shared : {junction >= 0 ? &junctions_[junction] : nullptr,
                                   lake != nullptr && !isFixed ? &lake->level : nullptr}) {
                if (shared != nullptr) {
                    rose = rose || level > *shared;
                    level = *shared = std::fmax(level, *shared);
                }
            }
        }
        return rose;
    }

    /// The pools whose level was set under that of the water below them, each with its outlet.
    std::map<int, Point> drownedLakes;

private:
    std::vector<PlacedLevel> pinsOn(int number) const {
        const auto own = std::ranges::equal_range(
            pins_, number, {}, [](const PlacedLevel& each) { return each.place.course; });
        return {own.begin(), own.end()};
    }

    int junctionAt(const Course& course, int index) const {
        const Station& station = course.stations[index];
        if (index == 0) {
            return hydraulics_.graph.starts[station.reach];
        }
        return station.endsReach ? hydraulics_.graph.ends[station.reach] : -1;
    }

    /// The last station, from one end of a branch, that lies in its host's water.
    static int mouthOf(const Course& course, const std::vector<double>& fitted, int end, int step) {
        int last = end;
        while ((step > 0 ? course.leaves : course.joins) && last + step > 0 &&
               last + step < course.last() && fitted[last + step] == fitted[end] &&
               course.stations[last + step].crowded && !course.stations[last + step].endsReach &&
               !course.stations[last + step].isStructureRow) {
            last += step;
        }
        return last;
    }

    /// The level that the water beyond a junction's culverts holds it up to.
    double levelBeyondCulverts(int junction) const {
        double level = junctions_[junction];
        for (const int reach : hydraulics_.graph.junctions[junction].outflows) {
            if (hydraulics_.network.reaches[reach]->culvert) {
                level = std::fmax(level, levelBeyondCulverts(hydraulics_.graph.ends[reach]));
            }
        }
        return level;
    }

    CourseProfile profileFor(int number, const ChannelBed& bed, const std::vector<int>& lakes) {
        constexpr int mostShots = 5;
        const Course& course = courses_[number];
        const int junction = junctionAt(course, course.last());
        const bool isFree = std::isnan(junctions_[junction]);
        double outlet =
            isFree ? std::fmax(uniformLevelAt(bed, course.last()), levelBeyondCulverts(junction))
                   : junctions_[junction];
        // Nothing says what holds up the water at the end of a survey, but for a pin above it.
        const std::vector<PlacedLevel> pins = pinsOn(number);
        const bool aimsAtPin = isFree && !pins.empty() && course.stations.back().isSurveyed;
        double lastMiss = infinity;
        for (int shot = 0; aimsAtPin && shot < mostShots; ++shot) {
            std::vector<WaterLevels::Pool> noPools;
            const CourseProfile trial =
                profileOfCourse(bed, std::vector(lakes.size(), -1), outlet, noPools);
            const double miss = pins.back().pin.value -
                                sectionAlong(course, trial.levels, pins.back().along).second;
            if (std::abs(miss) > 0.8 * std::abs(lastMiss)) {
                outlet -= lastMiss;
                break;
            }
            outlet += lastMiss = miss;
        }
        return profileOfCourse(bed, lakes, outlet, levels_.pools);
    }

    const Hydraulics& hydraulics_;
    const Courses& courses_;
    const std::vector<PlacedLevel>& pins_;
    FittedLevels& fitted_;
    WaterLevels& levels_;
    std::vector<double> junctions_; ///< The level of each, once a course has given it one.
    /// For each course, the stations up to which and from which it lies in the water of others.
    std::vector<std::array<int, 2>> mouths_;
};

void reportStructures(const Courses& courses, FittedLevels& fitted) {
    for (std::size_t course = 0; course < courses.size(); ++course) {
        for (const PlacedStructure& placed : courses[course].structures) {
            if (standsInLake(placed, fitted.grounds[course].lakes)) {
                fitted.levels.problems.push_back(
                    {"stray-structure",
                     fmt::format("A {} stands within a lake, and is left out. Move it to where the "
                                 "river leaves the lake.",
                                 nameOf(placed.structure.kind)),
                     placed.structure.position});
            } else if (placed.structure.kind == StructureKind::Dam && placed.structure.height &&
                       fitted.grounds[course].lakes[std::max(placed.first - 1, 0)] < 0) {
                fitted.levels.problems.push_back(
                    {emptyDamKind,
                     "A dam has no lake behind it, so the river is banked up to its crest. Build "
                     "it again to fill its valley.",
                     placed.structure.position});
            }
        }
    }
}

} // namespace

void solveBackwater(const Hydraulics& hydraulics, const Courses& courses, const Ground& ground,
                    const ProfileSettings& settings, const std::vector<PlacedLevel>& pins,
                    const CourseLevels& sculptedLevels, FittedLevels& fitted,
                    const std::stop_token& stop) {
    BackwaterSolver solver(hydraulics, courses, pins, fitted);
    const std::vector<int> order = coursesFromTheSea(hydraulics.graph, courses);
    parallelInOrder(order.size(), stop, [&](std::size_t rank) {
        const int number = order[rank];
        const std::vector<int> lakes = solver.lakesOf(number);
        const BedSources sources{hydraulics,
                                 courses[number],
                                 lakes,
                                 fitted.levels,
                                 ground,
                                 settings,
                                 sculptedLevels.empty() ? std::span<const double>()
                                                        : sculptedLevels[number]};
        return [&solver, number, bed = channelBedOf(sources, fitted.levels.ofStations[number])] {
            solver.solve(number, bed);
        };
    });
    // A branch may have been solved before the river that it leaves, or before a lake rose.
    for (const int number : order) {
        solver.meetTargets(number);
    }
    for (bool rose = true; rose;) {
        rose = false;
        for (const int number : order) {
            rose = solver.flood(number) || rose;
        }
    }
    for (const auto& [pool, outlet] : solver.drownedLakes) {
        fitted.levels.problems.push_back({"conflicting-annotation",
                                          fmt::format("A lake is set to {:.2f} m, but the water "
                                                      "below it is held higher. Raise the lake, "
                                                      "or lower what holds that water.",
                                                      fitted.levels.pools[pool].level),
                                          outlet});
    }
    reportStructures(courses, fitted);
    if (ground.sampler) {
        bankUpRisenReservoirs(ground.sampler(), fitted.levels);
    }
}

} // namespace thalweg
