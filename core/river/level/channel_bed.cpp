#include "level/channel_bed.h"

#include "hydraulics/steady_profile.h"
#include "level/structure_bed.h"
#include "level/transect.h"
#include "network/hydraulic_geometry.h"

namespace thalweg {
namespace {

constexpr double leastDischarge = 1e-6;
/// The slope that shapes the bed is measured over this many widths above and below a station.
constexpr double slopeWidths = 2;
/// The size of the stones, and the width that shapes the bed, are means over this many each way. A
/// shorter chute therefore runs fast and shallow, and a shorter narrows holds the water back.
constexpr double stoneWidths = 15;
constexpr double formingWidths = 6;
/// Water that is wider than this many times its river is a pond, whose margins carry no flow.
constexpr double pondWidths = 3;

double manningOf(const Hydraulics& hydraulics, const Station& station,
                 const ProfileSettings& settings) {
    return hydraulics.network.reaches[station.reach]->roughness.value_or(settings.manningN);
}

/// A DEM cannot show so gentle a slope as this. It is a fifth of a typical river's.
double gentlestSlope(double discharge) {
    constexpr double steepestFloor = 5e-4;
    const double depth = depthForDischarge(discharge);
    const double speed = discharge / (widthForDischarge(discharge) * depth);
    return std::min(Resistance{usualManningN}.frictionSlope(speed, depth) / 5, steepestFloor);
}

/// At each station, the geometric mean of some values over a number of widths each way.
std::vector<double> meansAlong(const Course& course, const std::vector<double>& values,
                               double widths, double stage) {
    const std::vector<Station>& stations = course.stations;
    std::vector<double> logs(values.size());
    std::ranges::transform(values, logs.begin(), [](double value) { return std::log(value); });
    std::vector<double> means;
    for (int index = 0; index <= course.last(); ++index) {
        // A gorge is measured by the river that it squeezes, and not by its own width.
        const double natural = widthForDischarge(stations[index].discharge / stage);
        const double range =
            widths * std::clamp(natural, stations[index].width, 4 * stations[index].width);
        double sum = 0;
        double weights = 0;
        for (const int step : {-1, 1}) {
            for (int at = index; at + step >= 0 && at + step <= course.last(); at += step) {
                const double start = std::abs(stations[at].along - stations[index].along);
                const double end = std::abs(stations[at + step].along - stations[index].along);
                if (start >= range) {
                    break;
                }
                const double weight =
                    std::pow(range - start, 2) - std::pow(range - std::min(end, range), 2) + 1e-12;
                sum += weight * (logs[at] + logs[at + step]) / 2;
                weights += weight;
            }
        }
        means.push_back(std::exp(sum / weights));
    }
    return means;
}

/// The lesser of the slopes above and below each station. The bed therefore stays deep right up to
/// the lip of a drop, and is deep again at its foot.
std::vector<double> slopesAlong(const Course& course, const std::vector<double>& levels) {
    std::vector<double> slopes;
    const double length = course.stations.back().along;
    for (int index = 0; index <= course.last(); ++index) {
        const Station& station = course.stations[index];
        double least = infinity;
        for (const double offset : {-slopeWidths * station.width, slopeWidths * station.width}) {
            const double run = std::clamp(station.along + offset, 0.0, length) - station.along;
            if (std::abs(run) > 1e-3) {
                const double there = sectionAlong(course, levels, station.along + run).second;
                least = std::min(least, (levels[index] - there) / run);
            }
        }
        slopes.push_back(least < infinity ? std::max(least, 0.0) : 0);
    }
    return slopes;
}

class BedMaker {
public:
    BedMaker(const BedSources& sources, const std::vector<double>& reference)
        : sources_(sources),
          stations_(sources.course.stations),
          reference_(reference),
          slopes_(slopesAlong(sources.course, reference)) {
        std::vector<double> spans;
        std::vector<double> stoneSlopes;
        for (int index = 0; index < std::ssize(stations_); ++index) {
            const Station& station = stations_[index];
            spans.push_back(std::clamp(station.span(), 1e-3, pondWidths * station.width));
            stoneSlopes.push_back(std::max(slopes_[index], gentlestSlope(usualDischarge(index))));
        }
        stoneSlopes_ =
            meansAlong(sources.course, stoneSlopes, stoneWidths, sources.hydraulics.stage);
        formingWidths_ = meansAlong(sources.course, spans, formingWidths, sources.hydraulics.stage);
        for (int index = 0; index < std::ssize(stations_); ++index) {
            addSection(index, std::min(spans[index], 2 * formingWidths_[index]));
        }
    }

    ChannelBed bed;

private:
    double usualDischarge(int index) const {
        return std::max(stations_[index].discharge / sources_.hydraulics.stage, leastDischarge);
    }

    void addSection(int index, double width) {
        const Station& station = stations_[index];
        const double flux = usualDischarge(index) / formingWidths_[index];
        const ProfileSettings& settings = sources_.settings;
        // The current leaves its coarser stones on the riffles.
        const double sorting = std::exp(-station.form.pool);
        Resistance resistance{
            manningOf(sources_.hydraulics, station, settings),
            settings.stoneSize.value_or(sorting * naturalStoneSize(flux, stoneSlopes_[index]))};
        double slope = std::max(slopes_[index], gentlestSlope(usualDischarge(index)));
        double depth = normalDepth(resistance, flux, slope);
        if (!sources_.ground.sampler) {
            depth = std::min(depth, depthWithoutSlope(sources_.hydraulics, station, settings) /
                                        std::pow(sources_.hydraulics.stage, 1 / manningPower) /
                                        station.deepening);
            slope = resistance.frictionSlope(flux / depth, depth);
        }
        // Where the depth is not free, the bed is as rough as it takes to keep it.
        const bool isHeld =
            !station.isSurveyed && (station.depthIsGiven || depth < leastDepthMetres);
        if (isHeld) {
            depth = station.depthIsGiven ? station.depth : leastDepthMetres * station.deepening;
            const double speed = usualDischarge(index) / (width * depth);
            resistance = {std::sqrt(slope / Resistance{1}.frictionSlope(speed, depth))};
        } else {
            depth *= station.deepening;
        }
        bed.slopes.push_back(slope);
        bed.depths.push_back(depth);
        bed.sections.push_back(
            {station.along, usualDischarge(index), reference_[index] - depth, width, resistance});
        if (index > 0 && !station.isSurveyed && !stations_[index - 1].isStructureRow) {
            bed.sections.back().extraLoss = extraLossAt(index, isHeld);
        }
    }

    /// Water keeps to the terrain where that is too flat for its friction, or its depth is held.
    double extraLossAt(int index, bool isHeld) const {
        if (isHeld) {
            return headSurplus(bed.sections[index - 1], bed.depths[index - 1], bed.sections[index],
                               bed.depths[index]);
        }
        if (std::max(bed.slopes[index] - slopes_[index],
                     bed.slopes[index - 1] - slopes_[index - 1]) <= 0) {
            return 0;
        }
        const double length = stations_[index].along - stations_[index - 1].along;
        const double needed = length * std::min(bed.slopes[index - 1], bed.slopes[index]);
        return std::min(0.0, reference_[index - 1] - reference_[index] - needed);
    }

    const BedSources& sources_;
    const std::vector<Station>& stations_;
    const std::vector<double>& reference_;
    std::vector<double> slopes_;
    std::vector<double> stoneSlopes_;
    std::vector<double> formingWidths_;
};

/// The mean of what the brush has added to the water's ground, half-way to the next stations.
double sculptedAt(const Course& course, int index, const HeightAt& sculpted) {
    constexpr int samplesAcross = 7;
    constexpr int samplesAlong = 3;
    const Station& station = course.stations[index];
    double sum = 0;
    for (const int other : {std::max(index - 1, 0), std::min(index + 1, course.last())}) {
        for (int along = 0; along < samplesAlong; ++along) {
            for (int across = 0; across < samplesAcross; ++across) {
                const double fraction = (across + 0.5) / samplesAcross;
                sum += sculpted(mix(station.section().at(fraction),
                                    course.stations[other].section().at(fraction),
                                    (along + 0.5) / (2 * samplesAlong)));
            }
        }
    }
    return sum / (2 * samplesAlong * samplesAcross);
}

/// What the fitted level has not followed of the brush's work goes into the bed. It can raise that
/// to the level but no higher, or a sculpted ridge would dam every river that was drawn across it.
void addSculpting(const BedSources& sources, ChannelBed& bed) {
    bed.sculpted.resize(bed.sections.size());
    for (int index = 0; index < std::ssize(sources.sculptedLevels); ++index) {
        bed.sculpted[index] = sculptedAt(sources.course, index, sources.ground.sculpted);
        if (sources.lakes[index] < 0) {
            bed.sections[index].bed +=
                std::min(bed.sculpted[index] - sources.sculptedLevels[index], bed.depths[index]);
        }
    }
}

} // namespace

double depthWithoutSlope(const Hydraulics& hydraulics, const Station& station,
                         const ProfileSettings& settings) {
    const double roughening =
        station.depthIsGiven ? 1 : manningOf(hydraulics, station, settings) / usualManningN;
    return station.depth * std::pow(roughening * hydraulics.stage, 1 / manningPower);
}

ChannelBed channelBedOf(const BedSources& sources, std::vector<double> reference) {
    gatherFallsAtStructures(sources, reference);
    ChannelBed bed = BedMaker(sources, reference).bed;
    addSculpting(sources, bed);
    if (sources.ground.sampler) {
        readSurveyedSections(sources, bed);
    }
    buildStructures(sources, reference, bed);
    for (ChannelSection& section : bed.sections) {
        section.discharge *= sources.hydraulics.stage;
    }
    return bed;
}

} // namespace thalweg
