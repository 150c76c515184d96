#include "gis/fill_values.h"

#include <cmath>

namespace thalweg {
namespace {

constexpr auto usualMarks = std::to_array<float>(
    {0, -99, -999, -8888, -9999, -32767, -32768, -99999, -999999, 9999, 32767, 65535, 99999});
/// No packed integer is this large, but the marks of floating-point files are.
constexpr float hugeValue = 1e10F;
/// A mark that is this far from all other heights is none of them.
constexpr double farOffMetres = 20;
/// A quay or a dune is lower than this.
constexpr double leastCliffMetres = 3;

template <typename Test>
Transects without(Transects transects, Test isFill) {
    for (Transect& transect : transects) {
        std::ranges::replace_if(transect.values, isFill, noValue);
    }
    return transects;
}

bool isUsualMark(float value) {
    return std::abs(value) > hugeValue || std::ranges::count(usualMarks, value) > 0;
}

/// The values that fill is likely to have, and that cover a part of the transects.
std::vector<float> suspectsIn(const Transects& transects, double metres) {
    constexpr std::size_t mostSuspects = 3;
    constexpr double highestMetres = 9000;
    constexpr std::ptrdiff_t fewestPixels = 8;
    const std::vector<float> values = valuesIn(transects);
    std::vector<std::pair<std::ptrdiff_t, float>> counts;
    for (auto run = values.begin(), end = run; run != values.end(); run = end) {
        end = std::upper_bound(run, values.end(), *run);
        const bool isLikely = *run < 0 || *run * metres > highestMetres || *run == 255 ||
                              *run == 999 || isUsualMark(*run);
        if (isLikely && end - run >= std::max(fewestPixels, std::ssize(values) / 500)) {
            counts.emplace_back(end - run, *run);
        }
    }
    std::ranges::sort(counts, std::greater());
    std::vector<float> suspects(std::min(counts.size(), mostSuspects));
    std::ranges::transform(counts.begin(), counts.begin() + std::ssize(suspects), suspects.begin(),
                           [](const auto& count) { return count.second; });
    return suspects;
}

/// Two pixels of one row or one column. The first has the suspect value, and the other has not.
struct Straddle {
    GridIndex inside;
    GridIndex outside;
};

/// A few, spread over the image.
std::vector<Straddle> straddlesOf(const Transects& transects, float suspect) {
    std::vector<Straddle> found;
    const auto compare = [&](const Transect& one, std::size_t at, const Transect& other,
                             std::size_t otherAt) {
        const GridIndex first{one.start.row, one.start.column + static_cast<std::int64_t>(at)};
        const GridIndex second{other.start.row,
                               other.start.column + static_cast<std::int64_t>(otherAt)};
        const bool isInside = one.values[at] == suspect;
        if (isInside != (other.values[otherAt] == suspect) &&
            !std::isnan(one.values[at] + other.values[otherAt])) {
            found.push_back(isInside ? Straddle{first, second} : Straddle{second, first});
        }
    };
    for (auto transect = transects.begin(); transect != transects.end(); ++transect) {
        const std::size_t last = transect->values.size() - 1;
        for (std::size_t at = 0; at < last; ++at) {
            compare(*transect, at, *transect, at + 1);
        }
        const auto next = transect + 1;
        if (next != transects.end() && next->start.row == transect->start.row) {
            compare(*transect, last, *next, 0);
        }
        const auto below = std::find_if(next, transects.end(), [&](const Transect& other) {
            return other.start.column == transect->start.column;
        });
        for (std::size_t at = 0; below != transects.end() && at <= last; at += last / 4 + 1) {
            compare(*transect, at, *below, at);
        }
    }
    constexpr std::size_t mostStraddles = 16;
    std::vector<Straddle> few;
    for (std::size_t index = 0; index < found.size(); index += found.size() / mostStraddles + 1) {
        few.push_back(found[index]);
    }
    return few;
}

/// The differences of value across the edge of an area, each sorted.
struct EdgeSteps {
    std::vector<float> first;  ///< From the area to the pixel beside it.
    std::vector<float> second; ///< From that pixel to the next.
};

EdgeSteps edgeStepsOf(const Transects& transects, const PixelReader& read, float suspect) {
    const GridIndex last{transects.back().start.row,
                         transects.back().start.column + std::ssize(transects.back().values) - 1};
    const auto valueAt = [&](GridIndex pixel) {
        return read({std::clamp<std::int64_t>(pixel.column, 0, last.column),
                     std::clamp<std::int64_t>(pixel.row, 0, last.row), 1, 1})
            .values.front();
    };
    EdgeSteps steps;
    for (auto [inside, outside] : straddlesOf(transects, suspect)) {
        while (std::abs(inside.row - outside.row) + std::abs(inside.column - outside.column) > 1) {
            const GridIndex middle{(inside.row + outside.row) / 2,
                                   (inside.column + outside.column) / 2};
            (valueAt(middle) == suspect ? inside : outside) = middle;
        }
        const float beside = valueAt(outside);
        const float next =
            valueAt({2 * outside.row - inside.row, 2 * outside.column - inside.column});
        if (!std::isnan(beside + next)) {
            steps.first.push_back(std::abs(beside - suspect));
            steps.second.push_back(next == suspect ? 0 : std::abs(next - beside));
        }
    }
    std::ranges::sort(steps.first);
    std::ranges::sort(steps.second);
    return steps;
}

} // namespace

void FillValues::clear(Raster& raster) const {
    const int margin = isBlurred ? 1 : 0;
    const Raster original = isBlurred ? raster : Raster();
    for (int row = 0; row < raster.rows; ++row) {
        for (int column = 0; column < raster.columns; ++column) {
            const float value = (isBlurred ? original : raster).at(column, row);
            if (std::ranges::count(values, value) == 0) {
                continue;
            }
            for (int y = std::max(row - margin, 0); y <= std::min(row + margin, raster.rows - 1);
                 ++y) {
                const int left = std::max(column - margin, 0);
                const int right = std::min(column + margin, raster.columns - 1);
                std::fill_n(&raster.at(left, y), right - left + 1, noValue);
            }
        }
    }
}

FillValues marksOutside(const Transects& transects, double metres) {
    const std::vector<float> values = valuesIn(without(transects, isUsualMark));
    // An image that has nothing but marks is taken to be at 0.
    const double lowest = quantileOf(values, 0);
    const double highest = quantileOf(values, 1);
    const double margin = std::max(farOffMetres / metres, (highest - lowest) / 20);
    FillValues marks;
    std::ranges::copy_if(usualMarks, std::back_inserter(marks.values), [&](float mark) {
        return mark < lowest - margin || mark > highest + margin;
    });
    return marks;
}

FillValues fillValuesOf(const Transects& transects, const PixelReader& read, double metres) {
    FillValues fill = marksOutside(transects, metres);
    for (const float suspect : suspectsIn(transects, metres)) {
        const EdgeSteps edge = edgeStepsOf(transects, read, suspect);
        if (edge.first.empty()) {
            continue;
        }
        const double steepStep = quantileOf(
            stepsIn(without(transects, [&](float value) { return value == suspect; })), 0.9);
        const auto isCliff = [&](double step, double timesSteep) {
            return step > std::max(leastCliffMetres / metres, timesSteep * steepStep);
        };
        std::erase(fill.values, suspect);
        if (isCliff(edge.first.front(), 2) || isCliff(quantileOf(edge.first, 0.5), 8)) {
            fill.values.push_back(suspect);
            fill.isBlurred = fill.isBlurred || isCliff(quantileOf(edge.second, 0.75), 8);
        }
    }
    return fill;
}

} // namespace thalweg
