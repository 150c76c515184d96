#include "repair/axis_lines.h"

#include "base/disjoint_sets.h"
#include "geometry/polyline.h"

#include <fmt/core.h>

#include <map>
#include <set>
#include <utility>

namespace thalweg {
namespace {

/// A line is carried on to the end of its river if it stops this many widths short.
constexpr double leastExtensionWidths = 3;
/// A dead end must be this many widths long to be a river rather than a bay.
constexpr double leastBranchWidths = 8;
constexpr int mostBranches = 500;

/// Lines that are connected within the sheet form a group. Each node of the skeleton knows a line
/// that passes through it.
class AxisPlanner {
public:
    AxisPlanner(const std::vector<Reach>& reaches, const Sheet& sheet, std::vector<LooseEnd> ends)
        : reaches_(reaches),
          sheet_(sheet),
          nodes_(sheet.skeleton.nodes()),
          ends_(std::move(ends)),
          lineAt_(nodes_.size(), -1),
          groups_(sheet.reaches.size() + 2 * ends_.size() + mostBranches + 1) {
        std::map<Point, int> linesByEnd;
        std::map<int, int> linesByReach;
        for (const int reach : sheet.reaches) {
            const Polyline& points = reaches[reach].points;
            linesByReach[reach] = addLine(points);
            for (const Point end : {points.front(), points.back()}) {
                groups_.join(linesByReach[reach],
                             linesByEnd.try_emplace(end, linesByReach[reach]).first->second);
            }
        }
        crossesSheet_ = std::ranges::any_of(lineAt_, [&](int line) {
            return line >= 0 && std::ranges::none_of(ends_, [&](const LooseEnd& end) {
                       return end.reach == sheet.reaches[line];
                   });
        });
        for (const LooseEnd& end : ends_) {
            lineOfEnd_.push_back(end.reach >= 0 ? linesByReach.at(end.reach)
                                                : addLine({end.position, end.position}));
            int& line = lineAt_[sheet.skeleton.nodeAt(end.position)];
            line = line < 0 ? lineOfEnd_.back() : line;
        }
    }

    /// Streams that only feed a lake, or only drain it, have nothing to be joined to.
    bool hasWayThrough() const {
        const auto inflows = std::ranges::count(ends_, true, &LooseEnd::flowsIn);
        return crossesSheet_ || (inflows > 0 && inflows < std::ssize(ends_));
    }

    void joinLooseEnds() {
        std::vector<std::pair<double, std::size_t>> nearestFirst;
        for (std::size_t end = 0; end < ends_.size(); ++end) {
            if (const auto ways = wayToOtherGroup(end); ways.goal >= 0) {
                nearestFirst.emplace_back(ways.costs[ways.goal], end);
            }
        }
        std::ranges::sort(nearestFirst);
        for (const auto& [cost, end] : nearestFirst) {
            if (!joinedEnds_.contains(end)) {
                join(end, wayToOtherGroup(end));
            }
        }
    }

    /// An arm that is drawn from the middle of a river is joined to the line that lies ahead of it.
    void joinArms() {
        for (std::size_t end = 0; end < ends_.size(); ++end) {
            const auto [position, reach, flowsIn] = ends_[end];
            if (reach < 0 || joinedEnds_.contains(end)) {
                continue;
            }
            const int start = sheet_.skeleton.nodeAt(position);
            const MeasuredLine line(reaches_[reach].points);
            const double back = 2 * nodes_[start].radius;
            const Point heading = position - line.pointAt(flowsIn ? line.length() - back : back);
            const auto isOwn = [&](int node) {
                const Polyline& points = lines_[lineAt_[node]];
                return points.front() == ends_[end].position ||
                       points.back() == ends_[end].position;
            };
            const auto isBehind = [&](int node) {
                return dot(nodes_[node].position - nodes_[start].position, heading) < 0;
            };
            join(end,
                 sheet_.skeleton.search(
                     {start},
                     [&](int node) { return node != start && lineAt_[node] >= 0 && !isOwn(node); },
                     [&](int node) {
                         return isNear(node, ends_[end].position)
                                    ? isBehind(node)
                                    : lineAt_[node] >= 0 && isOwn(node);
                     }));
        }
    }

    /// Leads lines out into dead ends, the deepest first. Returns their tips.
    std::vector<Point> reachOut(int mostTips, double leastBranch) {
        std::vector<Point> tips;
        if (coveredNodes().empty()) {
            // The longest path runs from the node farthest from any start, to the one farthest from
            // that.
            const int oneEnd = farthestOf(sheet_.skeleton.search({0}).costs).first;
            const auto ways = sheet_.skeleton.search({oneEnd});
            std::vector<int> path = ways.from(farthestOf(ways.costs).first);
            tips.push_back(trimToTip(path));
            const int seed = addLine({tips.back(), tips.back()});
            lineAt_[path.back()] = seed;
            ends_.push_back({tips.back()});
            lineOfEnd_.push_back(seed);
        }
        std::vector<bool> spurned(nodes_.size());
        for (int round = 0; round < mostBranches && std::ssize(tips) < mostTips; ++round) {
            std::vector<int> anchors = coveredNodes();
            const auto ways = sheet_.skeleton.search(anchors);
            for (int node = 0; node < std::ssize(nodes_); ++node) {
                if (spurned[node]) {
                    anchors.push_back(node);
                }
            }
            const auto [deepest, depth] = farthestOf(sheet_.skeleton.depthsInDeadEnds(anchors));
            if (depth < leastExtensionWidths) {
                break;
            }
            spurned[deepest] = true;
            // A sliver can leave parts of a sheet with no way between them.
            if (ways.costs[deepest] == infinity) {
                continue;
            }
            std::vector<int> path = ways.from(deepest);
            std::ranges::reverse(path);
            const Point tip = trimToTip(path);
            const double trimmedDepth = depth - (ways.costs[deepest] - ways.costs[path.back()]);
            if (trimmedDepth >=
                (looseEndNear(path.front(), lineAt_[path.front()]) ? 1 : leastBranch)) {
                addPath(path, lineAt_[path.front()], tip);
                tips.push_back(tip);
            }
        }
        return tips;
    }

    /// Whether the lines that were there follow the river, rather than just entering it.
    bool isFollowed() const {
        double covered = 0;
        double all = 0;
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            all += nodes_[node].radius;
            covered += lineAt_[node] >= 0 ? nodes_[node].radius : 0;
        }
        return covered > 0.25 * all;
    }

    std::vector<Reach> made;

private:
    void join(std::size_t end, const Skeleton::Ways& ways) {
        if (ways.goal < 0) {
            return;
        }
        groups_.join(lineOfEnd_[end],
                     addPath(ways.from(ways.goal), lineAt_[ways.goal], ends_[end].position));
        joinedEnds_.insert(end);
        if (const int reach = ends_[end].reach; reach >= 0) {
            made.back().typicalWidth =
                reaches_[reach].width ? reaches_[reach].width : reaches_[reach].typicalWidth;
        }
    }

    int addLine(const Polyline& points) {
        const int line = static_cast<int>(lines_.size());
        lines_.push_back(points);
        for (const Segment& segment : segmentsOf(points)) {
            for (const int node : sheet_.skeleton.nodesAlong(segment)) {
                // When two lines cross one triangle, the longer is the river and the other a creek.
                if (lineAt_[node] < 0 || lengthInside(line) > lengthInside(lineAt_[node])) {
                    lineAt_[node] = line;
                }
            }
        }
        return line;
    }

    double lengthInside(int line) {
        const auto [entry, isNew] = lengthsInside_.try_emplace(line, 0);
        for (const Segment& segment : isNew ? segmentsOf(lines_[line]) : std::vector<Segment>()) {
            entry->second += sheet_.edges.encloses(segment.at(0.5)) ? segment.length() : 0;
        }
        return entry->second;
    }

    std::vector<int> coveredNodes() const {
        std::vector<int> covered;
        for (int node = 0; node < std::ssize(nodes_); ++node) {
            if (lineAt_[node] >= 0) {
                covered.push_back(node);
            }
        }
        return covered;
    }

    static std::pair<int, double> farthestOf(const std::vector<double>& depths) {
        const auto deepest = std::ranges::max_element(
            depths, {}, [](double depth) { return depth < infinity ? depth : 0; });
        return {static_cast<int>(deepest - depths.begin()), *deepest < infinity ? *deepest : 0};
    }

    bool isNear(int node, Point point) const {
        return distance(nodes_[node].position, point) < 3 * nodes_[node].radius;
    }

    Skeleton::Ways wayToOtherGroup(std::size_t end) {
        const int own = groups_.find(lineOfEnd_[end]);
        const auto isOwn = [&](int node) {
            return lineAt_[node] >= 0 && groups_.find(lineAt_[node]) == own;
        };
        return sheet_.skeleton.search(
            {sheet_.skeleton.nodeAt(ends_[end].position)},
            [&](int node) { return lineAt_[node] >= 0 && !isOwn(node); },
            [&](int node) { return isOwn(node) && !isNear(node, ends_[end].position); });
    }

    /// The nearest loose end of a line's group, if it is near a node.
    std::optional<std::size_t> looseEndNear(int node, int line) {
        std::optional<std::size_t> best;
        const auto apart = [&](std::size_t end) {
            return distance(ends_[end].position, nodes_[node].position);
        };
        for (std::size_t end = 0; end < ends_.size(); ++end) {
            if (groups_.find(lineOfEnd_[end]) == groups_.find(line) &&
                (isNear(node, ends_[end].position) ||
                 sheet_.skeleton.nodeAt(ends_[end].position) == node) &&
                (!best || apart(end) < apart(*best))) {
                best = end;
            }
        }
        return best;
    }

    /// Makes a reach from a line at the path's first node, along the path, to a point.
    int addPath(const std::vector<int>& path, int line, Point last) {
        const Point start = nodes_[path.front()].position;
        Point first;
        if (const auto end = looseEndNear(path.front(), line);
            end && ends_[*end].position != last) {
            first = ends_[*end].position;
            joinedEnds_.insert(*end);
        } else {
            const SegmentIndex index(segmentsOf(lines_[line]));
            const Point probe = path.size() > 1 ? start : last;
            first = index[index.nearest(probe).segment].nearestPoint(probe);
        }
        Reach reach{.points = {first}};
        const double width = sheet_.skeleton.widthAlong(path);
        std::ranges::copy_if(
            sheet_.skeleton.lineThrough(path), std::back_inserter(reach.points), [&](Point point) {
                const double margin = 0.9 * sheet_.edges.nearest(point).distance;
                return distance(point, first) > margin && distance(point, last) > margin;
            });
        reach.points.push_back(last);
        if (sheet_.isRiver && lengthOf(reach.points) > 2 * width) {
            reach.width = width;
            reach.sources.width = ValueSource::WorkedOut;
        }
        const int added = addLine(reach.points);
        for (const int node : path) {
            lineAt_[node] = lineAt_[node] < 0 ? added : lineAt_[node];
        }
        groups_.join(line, added);
        made.push_back(std::move(reach));
        return added;
    }

    /// The axis runs into a corner of a river's square end. This cuts that off the path, and
    /// returns where the river's own direction meets the shore.
    Point trimToTip(std::vector<int>& path) const {
        const auto isInCorner = [&](std::size_t step) {
            const Skeleton::Node& tip = nodes_[path[step]];
            return std::any_of(path.begin(), path.begin() + static_cast<std::ptrdiff_t>(step),
                               [&](int node) {
                                   return tip.radius < 0.85 * nodes_[node].radius &&
                                          distance(tip.position, nodes_[node].position) <
                                              1.6 * nodes_[node].radius;
                               });
        };
        while (path.size() > 1 && isInCorner(path.size() - 1)) {
            path.pop_back();
        }
        const Skeleton::Node& last = nodes_[path.back()];
        const auto behind = std::find_if(path.rbegin(), path.rend() - 1, [&](int node) {
            return distance(nodes_[node].position, last.position) > 3 * last.radius;
        });
        const Point direction = unit(last.position - nodes_[*behind].position);
        const SegmentHit shore = sheet_.edges.cast(last.position, direction);
        return last.position + direction * (shore ? 0.98 * shore.distance : 0);
    }

    const std::vector<Reach>& reaches_;
    const Sheet& sheet_;
    const std::vector<Skeleton::Node>& nodes_;
    std::vector<LooseEnd> ends_;
    std::vector<int> lineOfEnd_;
    std::set<std::size_t> joinedEnds_;
    std::vector<Polyline> lines_;
    std::map<int, double> lengthsInside_;
    std::vector<int> lineAt_;
    DisjointSets groups_;
    bool crossesSheet_ = false;
};

} // namespace

std::vector<Reach> axisLines(const std::vector<Reach>& reaches, const Sheet& sheet,
                             std::vector<LooseEnd> ends, Openings& openings, Problems& problems) {
    const auto isNamed = [&](bool flowsIn) {
        return std::ranges::any_of(
            ends, [&](const LooseEnd& end) { return end.reach < 0 && end.flowsIn == flowsIn; });
    };
    const bool hasInlet = isNamed(true);
    const bool hasOutlet = isNamed(false);
    AxisPlanner planner(reaches, sheet, std::move(ends));
    const bool isFollowed = planner.isFollowed();
    if (sheet.isRiver || planner.hasWayThrough() || hasInlet || hasOutlet) {
        planner.joinLooseEnds();
    }
    if (sheet.isRiver) {
        planner.joinArms();
    }
    std::vector<Point> tips;
    if (sheet.isRiver && !(hasInlet && hasOutlet)) {
        tips = planner.reachOut(isFollowed ? 2 : mostBranches,
                                isFollowed ? infinity : leastBranchWidths);
    } else if (hasInlet != hasOutlet && !planner.hasWayThrough()) {
        tips = planner.reachOut(1, 0);
    }
    if (hasInlet != hasOutlet && !isFollowed) {
        std::ranges::copy(tips, std::back_inserter(hasInlet ? openings.outlets : openings.inlets));
    }
    for (const Reach& reach : planner.made) {
        problems.push_back(
            {"centre-line",
             fmt::format("Drew {:.0f} m of centre line through a water area. Say where its water "
                         "enters and leaves with --inlet and --outlet.",
                         lengthOf(reach.points)),
             midpointOf(reach.points), isFollowed || !sheet.isRiver || hasInlet || hasOutlet});
    }
    return std::move(planner.made);
}

} // namespace thalweg
