#include "writers/splines.h"

#include "geometry/segment.h"
#include "writers/placing.h"

namespace thalweg {
namespace {

constexpr double toleranceWidths = 0.08;
constexpr double levelToleranceMetres = 0.05;
constexpr double longestStepWidths = 10;

/// Whether the points between two are near enough to the straight line.
bool maySkipTo(const ExportReach& reach, std::size_t from, std::size_t to) {
    const Segment chord{reach.points[from], reach.points[to]};
    const ExportSection& first = reach.sections[from];
    const ExportSection& last = reach.sections[to];
    for (std::size_t index = from + 1; index < to; ++index) {
        const ExportSection& own = reach.sections[index];
        const double fraction = chord.nearestFraction(reach.points[index]);
        const double tolerance = toleranceWidths * own.width;
        if (chord.distanceTo(reach.points[index]) > tolerance ||
            std::abs(mix(first.width, last.width, fraction) - own.width) > tolerance ||
            std::abs(mix(first.level, last.level, fraction) - own.level) > levelToleranceMetres) {
            return false;
        }
    }
    return chord.length() <= longestStepWidths * first.width;
}

ExportReach thinned(const ExportReach& reach, std::size_t first, std::size_t last) {
    ExportReach result = reach;
    result.points = {reach.points[first]};
    result.sections = {reach.sections[first]};
    for (std::size_t index = first + 1, kept = first; index <= last; ++index) {
        if (index == last || !maySkipTo(reach, kept, index + 1)) {
            result.points.push_back(reach.points[index]);
            result.sections.push_back(reach.sections[index]);
            kept = index;
        }
    }
    return result;
}

} // namespace

std::vector<ExportReach> splinesOf(const ExportJob& job, Lakes lakes) {
    const Box extent = extentOf(job);
    std::vector<ExportReach> splines;
    for (const ExportReach& reach : job.reaches()) {
        const auto isWanted = [&](std::ptrdiff_t index) {
            return extent.contains(reach.points[index]) &&
                   (lakes == Lakes::Crossed || !reach.sections[index].isInLake);
        };
        for (std::ptrdiff_t first = 0, last = 1; last < std::ssize(reach.points); ++last) {
            if (!isWanted(last - 1) && !isWanted(last)) {
                first = last;
            } else if (last + 1 == std::ssize(reach.points) || !isWanted(last)) {
                splines.push_back(thinned(reach, std::exchange(first, last), last));
            }
        }
    }
    return splines;
}

void writeSplines(ExportJob& job, const std::string& name) {
    const auto rounded = [](double value) {
        return std::round(1000 * value) / 1000;
    };
    Json reaches = Json::array();
    for (const ExportReach& reach : splinesOf(job, Lakes::Crossed)) {
        Json points = Json::array();
        for (std::size_t index = 0; index < reach.points.size(); ++index) {
            const auto [level, width, depth, speed, isInLake] = reach.sections[index];
            points.push_back({rounded(reach.points[index].x), rounded(reach.points[index].y),
                              rounded(level), rounded(width), rounded(depth), rounded(speed)});
        }
        reaches.push_back({{"id", reach.id},
                           {"name", reach.name},
                           {"culvert", reach.culvert},
                           {"discharge", reach.dischargeOut},
                           {"points", points}});
    }
    writeJson(job, name,
              {{"columns", {"x", "y", "level", "width", "depth", "speed"}}, {"reaches", reaches}});
    job.manifest()["splines"] = name;
}

} // namespace thalweg
