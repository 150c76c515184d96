#include "region_effects/ripple_fractions.h"

#include "base/easing.h"

namespace thalweg {
namespace {

/// One texture gives way to the next over this share of the speed at which it does.
constexpr double speedBlend = 0.4;

/// The sections round a box: those of some reaches, and the rest.
struct NearSections {
    std::vector<Segment> own;
    std::vector<Segment> others;
};

NearSections sectionsNear(const WaterSource& source, const Box& box, const std::set<int>& ids) {
    double widest = 0;
    for (const WaterCell& cell : source.cellsTouching(box)) {
        widest = std::max(widest, cell.cell().widest);
    }
    NearSections sections;
    for (const WaterCell& cell : source.cellsTouching(box.grown(widest))) {
        for (const Span& span : cell.cell().spans) {
            for (int index = span.first; index < span.last; ++index) {
                const Station& end = cell.layout().station(span.course, index + 1);
                const int id = cell.hydraulics->network.reaches[end.reach]->id;
                // Whole sections, so that a creek's ripples stop at the bank of its river.
                (ids.contains(id) ? sections.own : sections.others).push_back(end.section());
            }
        }
    }
    return sections;
}

Raster fractionsOfReaches(const WaterSource& source, const Window& window, const Raster& depth,
                          const std::set<int>& ids) {
    constexpr double blendMetres = 4;
    NearSections sections = sectionsNear(source, window.bounds(), ids);
    if (sections.own.empty() || sections.others.empty()) {
        return {window.columns, window.rows, sections.own.empty() ? 0.0F : 1.0F};
    }
    const SegmentIndex own(std::move(sections.own));
    const SegmentIndex others(std::move(sections.others));
    Raster fractions(window.columns, window.rows);
    for (int row = 0; row < window.rows; ++row) {
        for (int column = 0; column < window.columns; ++column) {
            if (const Point point = window.toMap(column, row); depth.at(column, row) > 0) {
                const double lead = others.nearest(point).distance - own.nearest(point).distance;
                fractions.at(column, row) =
                    static_cast<float>(smootherStep(0.5 + lead / blendMetres));
            }
        }
    }
    return fractions;
}

} // namespace

std::vector<Raster> rippleFractionsIn(const WaterSource& source, const Window& window) {
    std::vector<Raster> fractions;
    const FlowRasters flow =
        source.water.ripples.size() > 1 ? source.flowIn(window) : FlowRasters();
    for (const Ripples& ripples : std::span(source.water.ripples).subspan(1)) {
        Raster own = ripples.reaches
                         ? fractionsOfReaches(source, window, flow.depth, *ripples.reaches)
                         : Raster(window.columns, window.rows, 1);
        for (std::size_t pixel = 0; pixel < own.values.size(); ++pixel) {
            if (ripples.fromSpeed > 0) {
                const double speed = norm(Point{flow.east.values[pixel], flow.north.values[pixel]});
                own.values[pixel] *= static_cast<float>(
                    smootherStep(0.5 + (speed / ripples.fromSpeed - 1) / speedBlend));
            }
            own.values[pixel] *= static_cast<float>(ripples.coverage);
            for (Raster& earlier : fractions) {
                earlier.values[pixel] *= 1 - own.values[pixel];
            }
        }
        fractions.push_back(std::move(own));
    }
    return fractions;
}

Key rippleFractionsKeyOver(const WaterSource& source, const Box& box) {
    Key key = 0;
    for (const Ripples& ripples : std::span(source.water.ripples).subspan(1)) {
        key = hashOf(key, ripples.fromSpeed, ripples.coverage, source.flowKeyOver(box));
        if (ripples.reaches) {
            const NearSections sections = sectionsNear(source, box, *ripples.reaches);
            key = hashOf(key, sections.own, sections.others);
        }
    }
    return key;
}

} // namespace thalweg
