#include "level/structure_bed.h"

#include "network/hydraulic_geometry.h"

namespace thalweg {
namespace {

/// A structure with no height of its own lets the water fall by at least this much.
constexpr double leastFallMetres = 0.4;
/// The energy above a broad crest, in critical depths.
constexpr double weirHead = 1.5;

/// The last station within `range` metres of a structure, going one way from a row, short of any
/// junction, lake or other structure.
int endOfRamp(const BedSources& sources, int row, int step, double range) {
    const std::vector<Station>& stations = sources.course.stations;
    int end = row;
    while (end > 0 && end < sources.course.last() && !stations[end].endsReach &&
           sources.lakes[end] < 0 && !stations[end + step].isStructureRow &&
           std::abs(stations[end].along - stations[row].along) < range) {
        end += step;
    }
    return end;
}

/// The gentler of the slopes just outside two stations, or that between them if the course ends.
double slopeAround(const Course& course, const std::vector<double>& levels, int top, int bottom) {
    const double start = course.stations[top].along;
    const double end = course.stations[bottom].along;
    const double length = end - start;
    double slope = (levels[top] - levels[bottom]) / length;
    if (const double run = std::min(length, start); run > length / 4) {
        slope =
            std::min(slope, (sectionAlong(course, levels, start - run).second - levels[top]) / run);
    }
    if (const double run = std::min(length, course.stations.back().along - end); run > length / 4) {
        slope = std::min(slope,
                         (levels[bottom] - sectionAlong(course, levels, end + run).second) / run);
    }
    return slope;
}

/// The metres of the fall between two stations that belong to a structure between them.
double fallOf(const Structure& structure, const Course& course, const std::vector<double>& levels,
              int top, int bottom) {
    const double whole = levels[top] - levels[bottom];
    if (!structure.height) {
        return whole;
    }
    const double length = course.stations[bottom].along - course.stations[top].along;
    // A step takes its height out of the river's own fall, and a weir stands on top of that.
    const double own = structure.kind == StructureKind::Step
                           ? whole
                           : whole - slopeAround(course, levels, top, bottom) * length;
    return std::clamp(own, 0.0, *structure.height);
}

/// The height of a section's mean bed under water of its usual depth.
double meanBedOf(const ChannelSection& section, double slope) {
    const double depth = section.soundings.empty() ? 1 : section.depthForFrictionSlope(slope);
    const WettedSection wetted = section.wettedAt(depth);
    return section.bed + depth - wetted.area / wetted.width;
}

/// Makes a section a rectangle, as wide as its water would be at the crest.
void levelOff(ChannelSection& section, double crest, double bed) {
    const double least = section.depthForFroude(1);
    section.width = section.wettedAt(std::max(crest - section.bed, least) + least).width;
    section.soundings.clear();
    section.bed = bed;
    section.extraLoss = 0;
}

double crestOf(const BedSources& sources, const PlacedStructure& placed,
               const std::vector<double>& reference, double bedBelow, double head) {
    const double above = reference[placed.first];
    const double below = reference[placed.last()];
    const double asShown = above - head;
    const int lake = sources.lakes[placed.first];
    if (lake >= 0 && sources.levels.pools[lake].isSet) {
        return asShown;
    }
    if (!placed.structure.height) {
        return std::max(asShown, below + leastFallMetres - head);
    }
    const double crest = bedBelow + *placed.structure.height;
    return lake >= 0 ? std::max(crest, asShown) : crest;
}

void buildStructure(const BedSources& sources, const PlacedStructure& placed,
                    const std::vector<double>& reference, ChannelBed& bed) {
    const auto rows = std::span(bed.sections).subspan(placed.first, StructureRowCount);
    const double below = meanBedOf(rows[ToeRow], bed.slopes[placed.first + ToeRow]);
    const Station& brink = sources.course.stations[placed.first + BrinkRow];
    const double critical = criticalDepth(rows[BrinkRow].discharge /
                                          (brink.isSurveyed ? brink.span() : rows[BrinkRow].width));
    const double crest = crestOf(sources, placed, reference, below, weirHead * critical);
    const double scour = 0.8 * std::sqrt(critical * std::max(crest - below, 0.0));
    const bool isChute = placed.structure.kind == StructureKind::Dam;
    for (int row = CrestRow; row <= ToeRow; ++row) {
        const double fraction = std::max(0.0, 1.0 * (row - BrinkRow) / (ToeRow - BrinkRow));
        levelOff(rows[row], crest,
                 mix(crest, below - scour / 2, std::pow(fraction, isChute ? 1.2 : 2)));
        // Concrete is smooth, and holds no boulders.
        rows[row].resistance = {isChute ? 0.03 : 0.015};
    }
    rows[PlungeRow].bed -= scour;
    rows[RollerEndRow].bed -= 0.7 * scour;
    const bool isFilled = placed.structure.kind == StructureKind::Step;
    for (int index = placed.first + HeelRow;
         isFilled && index >= 0 && sources.lakes[index] < 0 && bed.sections[index].bed < crest &&
         bed.sections[index].soundings.empty();
         --index) {
        bed.sections[index].bed = crest;
    }
}

} // namespace

bool standsInLake(const PlacedStructure& placed, const std::vector<int>& lakes) {
    return lakes[placed.first] >= 0 && lakes[placed.first] == lakes[placed.last()];
}

void gatherFallsAtStructures(const BedSources& sources, std::vector<double>& reference) {
    const Course& course = sources.course;
    for (const PlacedStructure& placed : course.structures) {
        if (standsInLake(placed, sources.lakes)) {
            continue;
        }
        const double range =
            std::max({3 * course.stations[placed.first].width, 4 * sources.ground.pixelSize,
                      placed.structure.kind == StructureKind::Dam ? 60.0 : 10.0});
        const int top = endOfRamp(sources, placed.first, -1, range);
        const int bottom = endOfRamp(sources, placed.last(), 1, range);
        const double upper = reference[top];
        const double lower = reference[bottom];
        const bool isBelowLake = sources.lakes[placed.first] >= 0;
        const double fraction = isBelowLake
                                    ? 1
                                    : fallOf(placed.structure, course, reference, top, bottom) /
                                          std::max(upper - lower, 1e-9);
        for (int index = top; index <= bottom; ++index) {
            reference[index] =
                mix(reference[index], index <= placed.first + BrinkRow ? upper : lower, fraction);
        }
    }
}

void buildStructures(const BedSources& sources, const std::vector<double>& reference,
                     ChannelBed& bed) {
    for (const PlacedStructure& placed : sources.course.structures) {
        if (!standsInLake(placed, sources.lakes)) {
            buildStructure(sources, placed, reference, bed);
        }
    }
}

} // namespace thalweg
