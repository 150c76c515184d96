#include "river_atlas.h"

#include "geometry/polyline.h"
#include "geometry/segment_index.h"

#include <map>

namespace thalweg {
namespace {

/// A chart is cut in two if any triangle's area changes by more than this factor.
constexpr double greatestStretch = 2.2;

/// Coordinates across and along a smoothed centre line, which goes straight on beyond its ends.
class Ribbon {
public:
    explicit Ribbon(const ExportReach& reach)
        : width(std::max(reach.width, 0.5)), line(smoothed(reach.points, width)) {}

    /// Returns metres to the right, and along. `along` is a guess at the latter.
    Point coordinatesOf(Point point, double along) const {
        constexpr int steps = 12;
        for (int step = 0; step < steps; ++step) {
            along += dot(point - centreAt(along), directionAt(along));
        }
        return {cross(point - centreAt(along), directionAt(along)), along};
    }

    Point directionAt(double along) const {
        const double inside = std::clamp(along, 0.0, line.length());
        return unit(line.pointAt(std::min(inside + width, line.length())) -
                    line.pointAt(std::max(inside - width, 0.0)));
    }

    double width;
    MeasuredLine line;

private:
    static Polyline smoothed(const Polyline& points, double width) {
        constexpr int passes = 24;
        const MeasuredLine own(points);
        const auto count = static_cast<int>(std::ceil(4 * own.length() / width));
        Polyline even(count + 1);
        for (int index = 0; index <= count; ++index) {
            even[index] = own.pointAt(own.length() * index / count);
        }
        for (int pass = 0; pass < passes; ++pass) {
            const Polyline before = even;
            for (int index = 1; index < count; ++index) {
                even[index] = (before[index - 1] + before[index] * 2 + before[index + 1]) / 4;
            }
        }
        return even;
    }

    Point centreAt(double along) const {
        const double inside = std::clamp(along, 0.0, line.length());
        return line.pointAt(inside) + directionAt(inside) * (along - inside);
    }
};

/// Each triangle's number comes after how far along its ribbon it is.
using Run = std::span<const std::pair<double, int>>;

struct Chart {
    std::vector<int> triangles;
    std::map<int, Point> places; ///< These are in metres, for each vertex.
    Box bounds;
    Point offset;
};

template <typename Place>
Chart chartOf(const ExportMesh& water, Run run, Place placeOf) {
    Chart chart;
    for (const auto& [along, triangle] : run) {
        chart.triangles.push_back(triangle);
        for (const int vertex : water.triangles[triangle]) {
            if (!chart.places.contains(vertex)) {
                chart.bounds.add(chart.places[vertex] =
                                     placeOf(water.vertices[vertex].position, along));
            }
        }
    }
    return chart;
}

double doubleAreaOf(const ExportMesh& water, int triangle) {
    const auto [first, second, third] = water.triangles[triangle];
    const Point start = water.vertices[first].position;
    return cross(water.vertices[second].position - start, water.vertices[third].position - start);
}

bool isStretched(const Chart& chart, const ExportMesh& water) {
    constexpr double sliverSquareMetres = 1e-3;
    return std::ranges::any_of(chart.triangles, [&](int triangle) {
        const auto [first, second, third] = water.triangles[triangle];
        const Point start = chart.places.at(first);
        const double area = cross(chart.places.at(second) - start, chart.places.at(third) - start);
        const double own = doubleAreaOf(water, triangle);
        return own > sliverSquareMetres &&
               (area > greatestStretch * own || area < own / greatestStretch);
    });
}

/// A short length that cannot be straightened, as in a lake or at a confluence, is only turned.
void addCharts(const ExportMesh& water, const Ribbon& ribbon, Run run, double longest,
               std::vector<Chart>& charts) {
    const double length = run.back().first - run.front().first;
    const double middle = run.front().first + length / 2;
    if (length <= longest) {
        Chart chart = chartOf(water, run, [&](Point point, double along) {
            return ribbon.coordinatesOf(point, along);
        });
        const bool fits = !isStretched(chart, water);
        if (fits || length < 3 * ribbon.width) {
            const Point ahead = ribbon.directionAt(middle);
            charts.push_back(fits ? std::move(chart)
                                  : chartOf(water, run, [&](Point point, double) {
                                        return Point{cross(point, ahead), dot(point, ahead)};
                                    }));
            return;
        }
    }
    const double cut =
        length > longest ? run.front().first + length / std::ceil(length / longest) : middle;
    const auto count = static_cast<std::size_t>(
        std::ranges::upper_bound(run, cut, {}, &Run::value_type::first) - run.begin());
    addCharts(water, ribbon, run.first(count), longest, charts);
    addCharts(water, ribbon, run.subspan(count), longest, charts);
}

std::vector<Chart> chartsAlong(const std::vector<Ribbon>& ribbons, const ExportMesh& water,
                               double longest) {
    std::vector<Segment> segments;
    std::vector<std::pair<std::size_t, double>>
        starts; // Each segment's ribbon, and how far along that it begins.
    for (std::size_t ribbon = 0; ribbon < ribbons.size(); ++ribbon) {
        const MeasuredLine& line = ribbons[ribbon].line;
        std::ranges::copy(segmentsOf(line.points()), std::back_inserter(segments));
        for (std::size_t point = 0; point + 1 < line.points().size(); ++point) {
            starts.emplace_back(ribbon, line.distances()[point]);
        }
    }
    const SegmentIndex index(std::move(segments));
    std::vector<std::vector<std::pair<double, int>>> runs(ribbons.size());
    for (int triangle = 0; triangle < std::ssize(water.triangles); ++triangle) {
        Point centre;
        for (const int vertex : water.triangles[triangle]) {
            centre += water.vertices[vertex].position / 3;
        }
        const SegmentHit hit = index.nearest(centre);
        const auto [ribbon, start] = starts[hit.segment];
        runs[ribbon].emplace_back(start + hit.fraction * index[hit.segment].length(), triangle);
    }
    std::vector<Chart> charts;
    for (std::size_t ribbon = 0; ribbon < runs.size(); ++ribbon) {
        std::ranges::sort(runs[ribbon]);
        if (!runs[ribbon].empty()) {
            addCharts(water, ribbons[ribbon], runs[ribbon], longest, charts);
        }
    }
    return charts;
}

/// Puts each chart, the widest first, into the first column that has room. Returns whether all fit.
bool pack(std::vector<Chart>& charts, double side, double gap) {
    std::vector<Point> tops; // The free corner of each column.
    double right = gap / 2;
    for (Chart& chart : charts) {
        const Point size = chart.bounds.size() + Point{gap, gap};
        auto column =
            std::ranges::find_if(tops, [&](Point top) { return top.y + size.y <= side + gap / 2; });
        if (column == tops.end()) {
            column = tops.insert(column, {std::exchange(right, right + size.x), gap / 2});
        }
        chart.offset = *column - chart.bounds.low;
        column->y += size.y;
        if (std::max(right, column->y) > side + gap / 2) {
            return false;
        }
    }
    return true;
}

} // namespace

UvMesh atlasAlongRivers(const ExportMesh& water, const std::vector<ExportReach>& reaches,
                        double gutter) {
    constexpr double growth = 1.02;
    std::vector<Ribbon> ribbons;
    for (const ExportReach& reach : reaches) {
        if (!reach.culvert && lengthOf(reach.points) > 0) {
            ribbons.emplace_back(reach);
        }
    }
    if (ribbons.empty()) {
        const Point start = water.vertices.front().position;
        ribbons.emplace_back(ExportReach{.points = {start, start + Point{0, 1}}});
    }
    double area = 0;
    for (int triangle = 0; triangle < std::ssize(water.triangles); ++triangle) {
        area += doubleAreaOf(water, triangle) / 2;
    }
    std::vector<Chart> charts = chartsAlong(ribbons, water, 1.15 * std::sqrt(area));
    std::ranges::stable_sort(charts, std::greater(),
                             [](const Chart& chart) { return chart.bounds.size().x; });
    // However many charts there are, their gutters must leave them room.
    gutter = std::min(gutter, 0.2 / std::sqrt(static_cast<double>(charts.size())));
    double side = std::sqrt(area);
    while (!pack(charts, side, gutter * side)) {
        side *= growth;
    }
    UvMesh mesh;
    for (const Chart& chart : charts) {
        std::map<int, int> numbers;
        for (const auto& [vertex, place] : chart.places) {
            numbers[vertex] = static_cast<int>(mesh.places.size());
            mesh.places.push_back(water.vertices[vertex].position);
            mesh.heights.push_back(water.vertices[vertex].level);
            mesh.uvs.push_back((place + chart.offset) / side);
        }
        for (const int triangle : chart.triangles) {
            const auto [first, second, third] = water.triangles[triangle];
            mesh.triangles.push_back({numbers[first], numbers[second], numbers[third]});
        }
    }
    return mesh;
}

} // namespace thalweg
