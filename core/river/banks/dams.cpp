#include "banks/dams.h"

#include "base/disjoint_sets.h"

#include <map>

namespace thalweg {
namespace {

/// A gap of less than this fraction of the channel's width is as good as closed.
constexpr double closedGapFraction = 0.03;
constexpr double leastUnblockedFraction = 0.15;
constexpr int sectionSamples = 60;

/// An obstacle or a drawn island in one course.
struct Blocker {
    Ring shore;
    Box bounds;
    std::shared_ptr<const PlacedObstacle> obstacle; ///< Null for an island.
    Segment section; ///< The channel's section through the blocker's middle.
    std::array<bool, 2> touchesBank{};
    bool isLeftOut = false;

    double size() const { return obstacle ? obstacle->radius : 0; }
};

/// A tributary's line runs on to the middle of its host, but it has no banks inside the host.
bool isWithinHost(const Courses& courses, const Course& course, const Station& station) {
    return std::ranges::any_of(std::array{course.leaves, course.joins}, [&](const auto& host) {
        const Station* middle = host ? &courses[host->course].stations[host->station] : nullptr;
        return middle != nullptr && distance(middle->centre, station.centre) < middle->span() / 2;
    });
}

class DamFinder {
public:
    DamFinder(const ObstacleSet& obstacles, const Islands& islands)
        : obstacles_(obstacles), islands_(islands) {}

    void addInterval(const Station& first, const Station& second) {
        const Box box = boundsBetween(first, second).grown(closedGapFraction * first.span());
        for (const auto& obstacle : obstacles_.touching(box)) {
            meet(obstacle->waterline, obstacle, first, second);
        }
        for (const Ring& island : islands_.touching(box)) {
            meet(island, nullptr, first, second);
        }
    }

    Obstacles finish() {
        std::vector<Box> boxes(blockers_.size());
        std::ranges::transform(blockers_, boxes.begin(), &Blocker::bounds);
        index_ = BoxIndex(boxes);
        for (const Blocker& blocker : blockers_) {
            while (blocker.obstacle && leaveOutLargest(closingSection(blocker.section))) {
            }
        }
        const auto links = findLinks();
        while (leaveOutLargest(bankToBank(links))) {
        }
        return dams_;
    }

private:
    using Links = std::vector<std::pair<int, int>>;

    void meet(const Ring& shore, const std::shared_ptr<const PlacedObstacle>& obstacle,
              const Station& first, const Station& second) {
        const Box bounds = boundsOf(shore);
        const auto [entry, isNew] = numbers_.try_emplace(hashOf(shore), blockers_.size());
        const double fraction =
            Segment{first.centre, second.centre}.nearestFraction(bounds.centre());
        const Segment section{mix(first.left(), second.left(), fraction),
                              mix(first.right(), second.right(), fraction)};
        Blocker& blocker = isNew ? blockers_.emplace_back(shore, bounds, obstacle, section)
                                 : blockers_[entry->second];
        if (section.distanceTo(bounds.centre()) < blocker.section.distanceTo(bounds.centre())) {
            blocker.section = section;
        }
        const double gap = closedGapFraction * first.span();
        const std::array banks{Ring{first.left(), second.left()},
                               Ring{first.right(), second.right()}};
        for (const int side : {0, 1}) {
            blocker.touchesBank[side] |= boundsOf(banks[side]).grown(gap).touches(bounds) &&
                                         gapBetween(banks[side], shore).length() < gap;
        }
    }

    /// Returns the blockers in a section, if they leave too little of it open.
    std::vector<int> closingSection(const Segment& section) const {
        std::vector<int> closing;
        std::array<bool, sectionSamples> isClosed{};
        for (const int number : index_.touching(section.bounds())) {
            const Blocker& blocker = blockers_[number];
            for (int sample = 0; sample < sectionSamples && !blocker.isLeftOut; ++sample) {
                const Point point = section.at((sample + 0.5) / sectionSamples);
                if (blocker.bounds.contains(point) && encloses(blocker.shore, point)) {
                    isClosed[sample] = true;
                    closing.push_back(number);
                }
            }
        }
        double open = 0;
        double whole = 0;
        for (int sample = 0; sample < sectionSamples; ++sample) {
            // A gap by a bank is shallow, so it counts for less.
            const double across = (sample + 0.5) / sectionSamples;
            const double depth = std::sqrt(across * (1 - across));
            open += isClosed[sample] ? 0 : depth;
            whole += depth;
        }
        return open < leastUnblockedFraction * whole ? closing : std::vector<int>();
    }

    Links findLinks() const {
        Links links;
        for (int number = 0; number < std::ssize(blockers_); ++number) {
            const Blocker& blocker = blockers_[number];
            const double gap = closedGapFraction * blocker.section.length() / 2;
            for (const int other : index_.touching(blocker.bounds.grown(gap))) {
                if (other > number &&
                    gapBetween(blocker.shore, blockers_[other].shore).length() < gap) {
                    links.emplace_back(number, other);
                }
            }
        }
        return links;
    }

    /// The first chain of blockers that touches both banks and has an obstacle in it.
    std::vector<int> bankToBank(const Links& links) const {
        DisjointSets chains(blockers_.size());
        for (const auto& [first, second] : links) {
            if (!blockers_[first].isLeftOut && !blockers_[second].isLeftOut) {
                chains.join(first, second);
            }
        }
        for (const std::vector<int>& chain : chains.groups()) {
            std::array<bool, 2> touches{};
            bool hasObstacle = false;
            for (const int number : chain) {
                const Blocker& blocker = blockers_[number];
                touches = {touches[0] || blocker.touchesBank[0],
                           touches[1] || blocker.touchesBank[1]};
                hasObstacle |= blocker.obstacle && !blocker.isLeftOut;
            }
            if (touches[0] && touches[1] && hasObstacle) {
                return chain;
            }
        }
        return {};
    }

    /// Leaves out the largest obstacle among some blockers. Returns false if all are islands.
    bool leaveOutLargest(const std::vector<int>& numbers) {
        const auto largest =
            std::ranges::max_element(numbers, {}, [&](int each) { return blockers_[each].size(); });
        if (largest == numbers.end() || !blockers_[*largest].obstacle) {
            return false;
        }
        blockers_[*largest].isLeftOut = true;
        dams_.push_back(blockers_[*largest].obstacle);
        return true;
    }

    const ObstacleSet& obstacles_;
    const Islands& islands_;
    std::vector<Blocker> blockers_;
    std::map<Key, std::size_t> numbers_; ///< Each blocker's number, by the key of its shore.
    BoxIndex index_;
    Obstacles dams_;
};

} // namespace

Obstacles findDams(const ObstacleSet& obstacles, const Courses& courses, const Islands& islands) {
    Obstacles dams;
    for (const Course& course : obstacles.all().empty() ? std::span<const Course>() : courses) {
        DamFinder finder(obstacles, islands);
        for (int index = 0; index < course.last(); ++index) {
            const Station& first = course.stations[index];
            const Station& second = course.stations[index + 1];
            if (!isWithinHost(courses, course, first) && !isWithinHost(courses, course, second)) {
                finder.addInterval(first, second);
            }
        }
        std::ranges::copy(finder.finish(), std::back_inserter(dams));
    }
    return dams;
}

} // namespace thalweg
