#include "gis/fill_values.h"

#include <cmath>
#include <optional>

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
/// A cubic or Lanczos filter rings this far, when it also makes the pixels finer.
constexpr int widestBlurPixels = 16;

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

/// Runs of pixels that each start on an area's last pixel and lead out of it. A run stops short of
/// a hole, of the image's edge and of more of the area.
std::vector<std::vector<float>> edgeProfilesOf(const Transects& transects, const PixelReader& read,
                                               float suspect) {
    const GridIndex last{transects.back().start.row,
                         transects.back().start.column + std::ssize(transects.back().values) - 1};
    const auto valueAt = [&](GridIndex pixel) {
        const bool isOnImage = pixel.row >= 0 && pixel.row <= last.row && pixel.column >= 0 &&
                               pixel.column <= last.column;
        return isOnImage ? read({pixel.column, pixel.row, 1, 1}).values.front() : noValue;
    };
    std::vector<std::vector<float>> profiles;
    for (auto [inside, outside] : straddlesOf(transects, suspect)) {
        while (std::abs(inside.row - outside.row) + std::abs(inside.column - outside.column) > 1) {
            const GridIndex middle{(inside.row + outside.row) / 2,
                                   (inside.column + outside.column) / 2};
            (valueAt(middle) == suspect ? inside : outside) = middle;
        }
        std::vector<float> profile{suspect};
        for (int step = 1; step <= widestBlurPixels; ++step) {
            const float value = valueAt({inside.row + step * (outside.row - inside.row),
                                         inside.column + step * (outside.column - inside.column)});
            if (std::isnan(value) || value == suspect) {
                break;
            }
            profile.push_back(value);
        }
        if (profile.size() > 1) {
            profiles.push_back(std::move(profile));
        }
    }
    return profiles;
}

/// The number of a profile's steps, up to and including the last that is higher than `cliff`.
int stepsToTop(const std::vector<float>& profile, double cliff) {
    int steps = static_cast<int>(profile.size()) - 1;
    while (steps > 0 && std::abs(profile[steps] - profile[steps - 1]) <= cliff) {
        --steps;
    }
    return steps;
}

/// The width in pixels of the blur round an area of fill, or nothing if the area has a shore.
std::optional<int> blurOf(const std::vector<std::vector<float>>& profiles, double steepStep,
                          double metres) {
    const auto cliffOf = [&](double timesSteep) {
        return std::max(leastCliffMetres / metres, timesSteep * steepStep);
    };
    std::vector<float> widths;
    std::size_t lowCliffs = 0;
    std::size_t highCliffs = 0;
    for (const std::vector<float>& profile : profiles) {
        const double first = std::abs(profile[1] - profile[0]);
        lowCliffs += first > cliffOf(2) ? 1 : 0;
        highCliffs += first > cliffOf(8) ? 1 : 0;
        // Blur spreads a cliff over several steps, but the ground beyond them is still far off.
        const int steps = stepsToTop(profile, cliffOf(4));
        const double rise = std::abs(profile[steps] - profile[0]);
        if (first > cliffOf(8) || rise > std::max(farOffMetres / metres, cliffOf(24))) {
            widths.push_back(static_cast<float>(steps - 1));
        }
    }
    // A coast's bluffs also take several steps, so those count only if they are nearly all round.
    const std::size_t count = profiles.size();
    if (lowCliffs < count && 2 * highCliffs < count && 8 * widths.size() < 7 * count) {
        return std::nullopt;
    }
    std::ranges::sort(widths);
    // The blur fades out in steps that are too low to tell from the ground's own.
    const auto width = static_cast<int>(quantileOf(widths, 0.75));
    return width + width / 2;
}

} // namespace

void FillValues::clear(Raster& raster, int margin) const {
    const Raster original = margin > 0 ? raster : Raster();
    for (int row = 0; row < raster.rows; ++row) {
        int cleared = 0;
        for (int column = 0; column < raster.columns; ++column) {
            const float value = (margin > 0 ? original : raster).at(column, row);
            if (std::ranges::count(values, value) == 0) {
                continue;
            }
            const int left = std::max(column - margin, cleared);
            cleared = std::min(column + margin + 1, raster.columns);
            for (int y = std::max(row - margin, 0);
                 left < cleared && y <= std::min(row + margin, raster.rows - 1); ++y) {
                std::fill_n(&raster.at(left, y), cleared - left, noValue);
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
        const auto profiles = edgeProfilesOf(transects, read, suspect);
        if (profiles.empty()) {
            continue;
        }
        const double steepStep = quantileOf(
            stepsIn(without(transects, [&](float value) { return value == suspect; })), 0.9);
        std::erase(fill.values, suspect);
        if (const auto blur = blurOf(profiles, steepStep, metres)) {
            fill.values.push_back(suspect);
            fill.blurPixels = std::max(fill.blurPixels, *blur);
        }
    }
    return fill;
}

} // namespace thalweg
