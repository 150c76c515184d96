#include "level/transect.h"

namespace thalweg {
namespace {

constexpr int fewestSoundings = 24;
constexpr int mostSoundings = 160;

/// Between mapped banks all the water counts. Elsewhere a rise keeps it from the hollows beyond.
std::vector<Sounding> soundingsOf(const Transect& transect, bool hasMappedBanks) {
    std::vector<Sounding> soundings(transect.heights.size());
    for (const int step : {-1, 1}) {
        double sill = 0;
        for (int index = transect.deepest; index >= 0 && index < std::ssize(soundings);
             index += step) {
            const double rise =
                std::max(0.0, transect.heights[index] - transect.heights[transect.deepest]);
            sill = hasMappedBanks ? rise : std::max(sill, rise);
            soundings[index] = {static_cast<float>(rise), static_cast<float>(sill)};
        }
    }
    return soundings;
}

/// It has no soundings if the ground is unknown.
ChannelSection sectionOf(const Station& station, const HeightAt& heightAt, double pixelSize) {
    const Transect transect = transectOf(station, heightAt, pixelSize);
    const double lowest = transect.heights[transect.deepest];
    return {.bed = lowest,
            .width = transect.line.length(),
            .soundings = lowest < infinity ? soundingsOf(transect, !station.hasOwnBanks)
                                           : std::vector<Sounding>()};
}

/// The metres of a section that the water could reach without crossing unknown ground.
double knownWidthOf(const ChannelSection& section) {
    const auto count = std::ranges::count_if(
        section.soundings, [](const Sounding& sounding) { return std::isfinite(sounding.sill); });
    return section.width * static_cast<double>(count) /
           std::max<double>(section.soundings.size(), 1);
}

/// A section that the edge of the survey cuts short would choke the river, so one nearby stands in
/// for it. Returns the station to read, or -1 if none is known.
int bestKnownNear(int station, const std::vector<double>& knownWidths) {
    constexpr int rangeStations = 3;
    constexpr double leastKnownFraction = 0.6;
    const int first = std::max(station - rangeStations, 0);
    const int end = std::min<int>(station + rangeStations + 1, std::ssize(knownWidths));
    const double widest = *std::max_element(knownWidths.begin() + first, knownWidths.begin() + end);
    int best = -1;
    for (int other = first; other < end && widest > 0; ++other) {
        if (knownWidths[other] >= leastKnownFraction * widest &&
            (best < 0 || std::abs(other - station) < std::abs(best - station))) {
            best = other;
        }
    }
    return best;
}

} // namespace

double floodRange(const Station& station) {
    return std::max(4 * station.width, 30.0);
}

Transect transectOf(const Station& station, const HeightAt& heightAt, double pixelSize) {
    const Point aside = station.leftward * floodRange(station);
    Transect transect{station.hasOwnBanks ? Segment{station.centre + aside, station.centre - aside}
                                          : station.section()};
    transect.heights.resize(static_cast<std::size_t>(std::clamp<double>(
        2 * transect.line.length() / pixelSize, fewestSoundings, mostSoundings)));
    const double near = station.hasOwnBanks ? std::max(station.width, 2 * pixelSize) : infinity;
    double lowest = infinity;
    for (int index = 0; index < std::ssize(transect.heights); ++index) {
        const Point point = transect.pointAt(index);
        const double height = transect.heights[index] = std::fmin(heightAt(point), infinity);
        if (height < lowest && distance(point, station.centre) < near) {
            lowest = height;
            transect.deepest = index;
        }
    }
    // The floor may lie further on, down the same slope.
    for (const int step : {-1, 1}) {
        for (int next = transect.deepest + step;
             lowest < infinity && next >= 0 && next < std::ssize(transect.heights) &&
             transect.heights[next] < transect.heights[transect.deepest];
             next += step) {
            transect.deepest = next;
        }
    }
    return transect;
}

void readSurveyedSections(const BedSources& sources, ChannelBed& bed) {
    const HeightAt heightAt = sources.ground.sampler();
    std::vector<ChannelSection> read(bed.sections.size());
    std::vector<double> knownWidths(read.size());
    const auto isSurveyed = [&](int index) {
        return sources.course.stations[index].isSurveyed && sources.lakes[index] < 0;
    };
    for (int index = 0; index <= sources.course.last(); ++index) {
        if (isSurveyed(index)) {
            read[index] =
                sectionOf(sources.course.stations[index], heightAt, sources.ground.pixelSize);
            knownWidths[index] = knownWidthOf(read[index]);
        }
    }
    for (int index = 0; index <= sources.course.last(); ++index) {
        if (const int source = isSurveyed(index) ? bestKnownNear(index, knownWidths) : -1;
            source >= 0) {
            ChannelSection& section = bed.sections[index];
            section.bed = read[source].bed;
            section.width = read[source].width;
            section.soundings = read[source].soundings;
            // A survey shows its boulders itself.
            section.resistance.stoneSize = sources.settings.stoneSize.value_or(0);
        }
    }
}

} // namespace thalweg
