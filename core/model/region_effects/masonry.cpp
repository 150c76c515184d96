#include "region_effects/masonry.h"

#include "geometry/polyline.h"

#include <fmt/core.h>

namespace thalweg {
namespace {

constexpr double wallMetres = 0.5;
constexpr double freeboardMetres = 0.45;

/// A rectangle that stands upright across a wall, from the wall's left face to its right.
struct WallSection {
    Segment across;
    double bottom = 0;
    double top = 0;

    std::array<BuiltCorner, 4> corners() const {
        return {
            {{across.start, bottom}, {across.start, top}, {across.end, top}, {across.end, bottom}}};
    }
};

/// Adds a closed solid through some sections.
void addWall(const std::vector<WallSection>& sections, Masonry& masonry) {
    const auto first = sections.front().corners();
    masonry.faces.push_back({first[3], first[2], first[1], first[0]});
    masonry.faces.push_back(sections.back().corners());
    for (std::size_t end = 1; end < sections.size(); ++end) {
        const auto from = sections[end - 1].corners();
        const auto to = sections[end].corners();
        for (int side = 0; side < 4; ++side) {
            masonry.faces.push_back(
                {from[side], from[(side + 1) % 4], to[(side + 1) % 4], to[side]});
        }
    }
    for (const WallSection& section : sections) {
        masonry.bounds.add(section.across.bounds());
    }
}

/// A weir has a wall along each bank, which slopes down from above its pool to below its sheet.
Masonry abutmentsOf(const Course& course, const std::vector<double>& levels,
                    const PlacedStructure& placed) {
    constexpr double intoWaterMetres = 0.1;
    Masonry masonry{nameOf(placed.structure.kind)};
    const double above = levels[placed.first] + freeboardMetres;
    const double below = levels[placed.last()] + freeboardMetres;
    const bool isChute = placed.structure.kind == StructureKind::Dam;
    for (const int side : {1, -1}) {
        std::vector<WallSection> sections;
        for (int row = HeelRow; row <= RollerEndRow; ++row) {
            const Station& station = course.stations[placed.first + row];
            const Point face =
                station.centre +
                station.leftward * (side * (station.halfWidth(side) - intoWaterMetres));
            const Point back = face + station.leftward * (side * (wallMetres + intoWaterMetres));
            const double fallen =
                std::clamp(1.0 * (row - BrinkRow - 1) / (PlungeRow - BrinkRow - 1), 0.0, 1.0);
            const double top = isChute ? levels[placed.first + row] + 2 * freeboardMetres
                                       : mix(above, below, fallen * fallen);
            sections.push_back({side > 0 ? Segment{back, face} : Segment{face, back},
                                below - freeboardMetres - station.depth - 1, std::max(top, below)});
        }
        addWall(sections, masonry);
    }
    return masonry;
}

/// A culvert's mouth has a pier at each bank, and a lintel over the water between them.
Masonry headwallOf(const Station& end, double level, Point inwards) {
    constexpr double wingMetres = 0.9;
    const double soffit = level + 0.25 + 0.04 * end.span();
    const double top = soffit + wallMetres;
    const double footing = level - 2 * end.depth - wallMetres;
    const Point left = end.left() - end.leftward * 0.05;
    const Point right = end.right() + end.leftward * 0.05;
    Masonry masonry{"headwall"};
    for (auto [across, bottom] :
         {std::pair(Segment{left + end.leftward * wingMetres, left}, footing),
          {Segment{left, right}, soffit},
          {Segment{right, right - end.leftward * wingMetres}, footing}}) {
        if (cross(inwards, end.leftward) < 0) {
            std::swap(across.start, across.end);
        }
        const auto sectionAt = [&, line = across, low = bottom](double metres) {
            return WallSection{
                {line.start + inwards * metres, line.end + inwards * metres}, low, top};
        };
        addWall({sectionAt(-0.2), sectionAt(conduitMouthMetres + wallMetres)}, masonry);
    }
    return masonry;
}

/// The open station that lies nearest beyond one end of a conduit.
std::optional<StationRef> openWaterAt(const Water& water, int reach, bool atStart) {
    const ReachGraph& graph = water.hydraulics->graph;
    const std::vector<int>& next =
        atStart ? graph.above(reach).inflows : graph.below(reach).outflows;
    if (next.empty()) {
        return std::nullopt;
    }
    const std::optional<Span>& span = water.field.layout().ofReaches[next.front()];
    return span ? StationRef{span->course, atStart ? span->last : span->first}
                : openWaterAt(water, next.front(), atStart);
}

bool standsInWater(const BankLayout& layout, Point point, double radius) {
    const auto near = layout.nearestInterval(point, radius);
    return near && layout.courses[near->course].interval(near->station).distanceTo(point) <
                       layout.station(near->course, near->station).span() / 2 + radius;
}

class AqueductBuilder {
public:
    AqueductBuilder(const Water& water, const Terrain* terrain, int reach)
        : layout_(water.field.layout()), line_(water.hydraulics->network.reaches[reach]->points) {
        if (terrain != nullptr) {
            groundAt_ = TerrainTiles::Sampler(terrain->uncarved());
        }
        const ReachFlow& flow = water.hydraulics->flows[reach];
        const std::array ends{openWaterAt(water, reach, true), openWaterAt(water, reach, false)};
        width_ = flow.width;
        masonry.depth = flow.depth;
        masonry.source = line_.points().front();
        for (const int end : {0, 1}) {
            const std::optional<StationRef>& open = ends[end] ? ends[end] : ends[1 - end];
            levels_[end] = open ? water.levels->ofStations[open->course][open->station]
                                : groundOr(line_.points().front(), 0);
        }
        if (const std::optional<StationRef>& open = ends[0] ? ends[0] : ends[1]) {
            const Station& station = layout_.station(open->course, open->station);
            width_ = station.span();
            masonry.depth = station.depth;
            masonry.source =
                station.centre + leftOf(station.leftward) * (ends[0] ? width_ : -width_) / 2;
        }
        masonry.speed = flow.discharge.out / (width_ * masonry.depth);
        addTrough();
        addPiers();
    }

    Masonry masonry{"aqueduct"};

private:
    double groundOr(Point point, double otherwise) const {
        const double height = groundAt_ ? groundAt_(point) : otherwise;
        return std::isnan(height) ? otherwise : height;
    }
    double levelAt(double along) const {
        return mix(levels_[0], levels_[1], along / line_.length());
    }
    double undersideAt(double along) const {
        return levelAt(along) - masonry.depth - 2 * wallMetres;
    }

    /// A line across the trough, between two distances to the left of its middle.
    Segment acrossAt(double along, double left, double right) const {
        const Point leftward = leftOf(unit(line_.pointAt(std::min(along + width_, line_.length())) -
                                           line_.pointAt(std::max(along - width_, 0.0))));
        return {line_.pointAt(along) + leftward * left, line_.pointAt(along) + leftward * right};
    }

    void addTrough() {
        const double half = width_ / 2;
        const int steps = static_cast<int>(std::ceil(line_.length() / width_));
        std::array<std::vector<WallSection>, 3> parts;
        for (int step = 0; step <= steps; ++step) {
            const double along = line_.length() * step / steps;
            const double level = levelAt(along);
            const double under = undersideAt(along);
            parts[0].push_back(
                {acrossAt(along, half + wallMetres, half), under, level + freeboardMetres});
            parts[1].push_back({acrossAt(along, half, -half), under, level - masonry.depth});
            parts[2].push_back(
                {acrossAt(along, -half, -half - wallMetres), under, level + freeboardMetres});
            if (step > 0) {
                const Segment from = parts[1][step - 1].across;
                const Segment to = parts[1][step].across;
                const double before = levelAt(line_.length() * (step - 1) / steps);
                masonry.water.push_back({{{from.start, before},
                                          {from.end, before},
                                          {to.end, level},
                                          {to.start, level}}});
            }
        }
        for (const std::vector<WallSection>& part : parts) {
            addWall(part, masonry);
        }
    }

    /// A span is left over any water that passes underneath.
    void addPiers() {
        constexpr double spanMetres = 14;
        constexpr double footingMetres = 2;
        const int spans = static_cast<int>(std::ceil(line_.length() / spanMetres));
        for (int pier = 1; pier < spans; ++pier) {
            const double along = line_.length() * pier / spans;
            const double top = undersideAt(along);
            const double ground = groundOr(line_.pointAt(along), top);
            const double half = 0.6 + 0.02 * (top - ground);
            if (ground < top && !standsInWater(layout_, line_.pointAt(along), 2 * half)) {
                addWall(
                    {{acrossAt(along - half, width_ / 2, -width_ / 2), ground - footingMetres, top},
                     {acrossAt(along + half, width_ / 2, -width_ / 2), ground - footingMetres,
                      top}},
                    masonry);
            }
        }
    }

    const BankLayout& layout_;
    MeasuredLine line_;
    HeightAt groundAt_;
    std::array<double, 2> levels_{};
    double width_ = 0;
};

} // namespace

std::vector<Masonry> masonryOf(const Water& water, const Terrain* terrain) {
    std::vector<Masonry> all;
    if (!water.levels) {
        return all;
    }
    const Courses& courses = water.field.layout().courses;
    for (std::size_t course = 0; course < water.levels->flows.size(); ++course) {
        const std::vector<double>& levels = water.levels->ofStations[course];
        for (const PlacedStructure& placed : courses[course].structures) {
            // A step is a ledge of rock, and a structure that was left out lets no water fall.
            if (placed.structure.kind != StructureKind::Step &&
                levels[placed.first] > levels[placed.last()]) {
                all.push_back(abutmentsOf(courses[course], levels, placed));
            }
        }
        for (const int end : {0, 1}) {
            const int index = end * courses[course].last();
            const Station& station = courses[course].stations[index];
            if (courses[course].ends[end] == CourseEnd::Culvert && station.area < 0) {
                all.push_back(
                    headwallOf(station, levels[index], leftOf(station.leftward) * (1 - 2 * end)));
            }
        }
    }
    for (int reach = 0; reach < std::ssize(water.hydraulics->flows); ++reach) {
        if (water.hydraulics->network.reaches[reach]->isAqueduct) {
            all.push_back(AqueductBuilder(water, terrain, reach).masonry);
        }
    }
    return all;
}

} // namespace thalweg
