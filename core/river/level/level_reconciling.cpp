#include "level/level_reconciling.h"

#include "base/easing.h"

#include <numeric>
#include <utility>

namespace thalweg {
namespace {

class LevelReconciler {
public:
    LevelReconciler(const Hydraulics& hydraulics, const Courses& courses, FittedLevels& fitted)
        : hydraulics_(hydraulics),
          courses_(courses),
          grounds_(fitted.grounds),
          levels_(fitted.levels),
          fromTheSea_(coursesFromTheSea(hydraulics.graph, courses)),
          junctions_(hydraulics.graph.junctions.size(), -infinity) {}

    /// A branch is cut down to the river that it leaves. All else that is too low is flooded by the
    /// water below it, so that a pit in one creek cannot drag a whole river down.
    void reconcile() {
        for (auto course = fromTheSea_.rbegin(); course != fromTheSea_.rend(); ++course) {
            if (const auto host = courses_[*course].leaves;
                host && grounds_[host->course].firstOffTerrain < 0) {
                const double ceiling = levels_.ofStations[host->course][host->station];
                for (double& level : levels_.ofStations[*course]) {
                    level = std::min(level, ceiling);
                }
            }
        }
        for (bool rose = true; rose;) {
            rose = floodCulverts();
            for (const int course : fromTheSea_) {
                rose = floodCourse(course) || rose;
            }
        }
    }

    /// Cuts down all the water below each pin to its level, and below each station to `fill` above
    /// its ground. `reconcile` then floods what is above.
    void cutDown(const std::vector<PlacedLevel>& pins, double fill = infinity) {
        Ceilings ceilings{std::vector(junctions_.size(), infinity),
                          std::vector(levels_.pools.size(), infinity), fill};
        for (const auto& [pin, place, along] : pins) {
            std::vector<double>& ofCourse = levels_.ofStations[place.course];
            ofCourse[place.station] = pin.value;
            if (const int lake = grounds_[place.course].lakes[place.station]; lake >= 0) {
                levels_.pools[lake].level = ceilings.pools[lake] = pin.value;
            }
        }
        for (std::size_t pool = 0; pool < levels_.pools.size(); ++pool) {
            if (levels_.pools[pool].isSet) {
                ceilings.pools[pool] = levels_.pools[pool].level;
            }
        }
        const bool hasSetPool = std::ranges::any_of(levels_.pools, &WaterLevels::Pool::isSet);
        for (bool fell = !pins.empty() || fill < infinity || hasSetPool; fell;) {
            fell = cutCulverts(ceilings);
            for (auto course = fromTheSea_.rbegin(); course != fromTheSea_.rend(); ++course) {
                fell = cutCourse(*course, pins, ceilings) || fell;
            }
        }
    }

    /// Where a branch lies in its host's water, it has its host's level.
    void flattenMouth(int number, int step) {
        constexpr double fadeLengths = 3;
        const Course& course = courses_[number];
        std::vector<double>& ofCourse = levels_.ofStations[number];
        const int end = step > 0 ? 0 : course.last();
        const auto isFree = [&](int index) {
            return index > 0 && index < course.last() && !course.stations[index].endsReach &&
                   grounds_[number].lakes[index] < 0;
        };
        int edge = end;
        while (isFree(edge + step) &&
               (course.stations[edge + step].crowded || course.stations[edge + step].area >= 0)) {
            edge += step;
        }
        const auto apart = [&](int index) {
            return std::abs(course.stations[index].along - course.stations[edge].along);
        };
        int limit = edge + step;
        while (isFree(limit) && apart(limit) < fadeLengths * apart(end)) {
            limit += step;
        }
        const double excess = ofCourse[edge] - ofCourse[end];
        for (int index = end + step; index != limit; index += step) {
            const bool inMouth = (edge - index) * step >= 0;
            ofCourse[index] =
                inMouth
                    ? ofCourse[end]
                    : ofCourse[index] -
                          excess * smootherStep(1 - apart(index) / std::max(apart(limit), 1e-9));
        }
    }

private:
    struct Ceilings {
        std::vector<double> junctions;
        std::vector<double> pools;
        double overGround = infinity;
    };

    static bool lower(double& level, double ceiling) {
        return ceiling < std::exchange(level, std::min(level, ceiling));
    }

    bool cutCulverts(Ceilings& ceilings) const {
        const ReachGraph& graph = hydraulics_.graph;
        bool fell = false;
        for (std::size_t reach = 0; reach < graph.starts.size(); ++reach) {
            if (hydraulics_.network.reaches[reach]->culvert) {
                fell = lower(ceilings.junctions[graph.ends[reach]],
                             ceilings.junctions[graph.starts[reach]]) ||
                       fell;
            }
        }
        return fell;
    }

    /// Returns whether the ceiling of a junction or a lake fell.
    bool cutCourse(int number, const std::vector<PlacedLevel>& pins, Ceilings& ceilings) {
        const ReachGraph& graph = hydraulics_.graph;
        bool fell = false;
        double ceiling = infinity;
        const auto share = [&](double& shared) {
            fell = lower(shared, ceiling) || fell;
            ceiling = shared;
        };
        for (int index = 0; index <= courses_[number].last(); ++index) {
            const Station& station = courses_[number].stations[index];
            for (const auto& [pin, place, along] : pins) {
                lower(ceiling,
                      place.course == number && place.station == index ? pin.value : infinity);
            }
            // Ground of unknown height is not-a-number, and sets no ceiling.
            ceiling = std::fmin(ceiling, grounds_[number].heights[index] + ceilings.overGround);
            if (index == 0 || station.endsReach) {
                share(ceilings.junctions[(index == 0 ? graph.starts : graph.ends)[station.reach]]);
            }
            double& level = levels_.ofStations[number][index];
            lower(level, ceiling);
            if (const int lake = grounds_[number].lakes[index]; lake >= 0) {
                WaterLevels::Pool& pool = levels_.pools[lake];
                if (pool.isSet) {
                    ceiling = pool.level;
                }
                share(ceilings.pools[lake]);
                lower(pool.level, ceiling);
                level = pool.level;
            }
        }
        return fell;
    }

    static bool raise(double& level, double floor) {
        return floor > std::exchange(level, std::max(level, floor));
    }

    bool floodCulverts() {
        const ReachGraph& graph = hydraulics_.graph;
        bool rose = false;
        for (std::size_t reach = 0; reach < graph.starts.size(); ++reach) {
            if (hydraulics_.network.reaches[reach]->culvert) {
                rose =
                    raise(junctions_[graph.starts[reach]], junctions_[graph.ends[reach]]) || rose;
            }
        }
        return rose;
    }

    /// Returns whether a junction or a lake rose.
    bool floodCourse(int number) {
        const ReachGraph& graph = hydraulics_.graph;
        bool rose = false;
        double level = -infinity;
        const auto share = [&](double& shared) {
            rose = raise(shared, level) || rose;
            level = shared;
        };
        for (int index = courses_[number].last(); index >= 0; --index) {
            const Station& station = courses_[number].stations[index];
            level = std::max(level, levels_.ofStations[number][index]);
            if (index == 0 || station.endsReach) {
                share(junctions_[(index == 0 ? graph.starts : graph.ends)[station.reach]]);
            }
            if (const int lake = grounds_[number].lakes[index]; lake >= 0) {
                share(levels_.pools[lake].level);
            }
            levels_.ofStations[number][index] = level;
        }
        return rose;
    }

    const Hydraulics& hydraulics_;
    const Courses& courses_;
    const std::vector<CourseGround>& grounds_;
    WaterLevels& levels_;
    std::vector<int> fromTheSea_;   ///< The courses' numbers, from the outlets upstream.
    std::vector<double> junctions_; ///< The level of each junction.
};

} // namespace

void cutToGround(const Hydraulics& hydraulics, const Courses& courses, double fill,
                 FittedLevels& fitted) {
    LevelReconciler(hydraulics, courses, fitted).cutDown({}, fill);
}

void reconcileLevels(const Hydraulics& hydraulics, const Courses& courses,
                     const std::vector<PlacedLevel>& pins, FittedLevels& fitted) {
    LevelReconciler reconciler(hydraulics, courses, fitted);
    reconciler.cutDown(pins);
    reconciler.reconcile();
    for (int course = 0; course < std::ssize(courses); ++course) {
        if (courses[course].joins) {
            reconciler.flattenMouth(course, -1);
        }
        if (courses[course].leaves) {
            reconciler.flattenMouth(course, 1);
        }
    }
    reconciler.reconcile();
}

std::vector<int> coursesFromTheSea(const ReachGraph& graph, const Courses& courses) {
    const std::vector<int> junctions = downstreamOrder(graph);
    std::vector<std::size_t> ranks(junctions.size());
    for (std::size_t rank = 0; rank < junctions.size(); ++rank) {
        ranks[junctions[rank]] = rank;
    }
    std::vector<int> order(courses.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](int course) {
        return ranks[graph.ends[courses[course].stations.back().reach]];
    });
    return order;
}

} // namespace thalweg
