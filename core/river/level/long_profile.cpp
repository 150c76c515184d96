#include "level/long_profile.h"

#include "base/box.h"

#include <numeric>

namespace thalweg {
namespace {

constexpr double stepMetres = 1;
constexpr double noiseSlope = 0.04;

/// A running median, which takes out a bridge or a pit and leaves a steady fall as it is.
std::vector<double> withoutSpikes(const std::vector<ProfileSample>& samples) {
    constexpr std::ptrdiff_t mostEachWay = 12;
    std::vector<double> heights;
    std::vector<double> near;
    for (std::ptrdiff_t index = 0; index < std::ssize(samples); ++index) {
        const ProfileSample& sample = samples[index];
        near = {sample.height};
        const std::ptrdiff_t steps =
            sample.isFixed ? 0 : std::min({mostEachWay, index, std::ssize(samples) - 1 - index});
        for (std::ptrdiff_t step = 1;
             step <= steps &&
             samples[index + step].along - samples[index - step].along < 2 * sample.smoothing;
             ++step) {
            near.insert(near.end(), {samples[index - step].height, samples[index + step].height});
        }
        std::ranges::nth_element(near, near.begin() + std::ssize(near) / 2);
        heights.push_back(near[near.size() / 2]);
    }
    return heights;
}

/// Isotonic regression, by pooling adjacent violators.
void poolRises(const std::vector<ProfileSample>& samples, std::vector<double>& heights) {
    constexpr double fixedWeight = 1e9;
    struct Pool {
        double height = 0;
        double weight = 0;
        std::size_t count = 1;
    };
    std::vector<Pool> pools;
    for (std::size_t index = 0; index < samples.size(); ++index) {
        const double length = samples[std::min(index + 1, samples.size() - 1)].along -
                              samples[index > 0 ? index - 1 : 0].along;
        Pool pool{heights[index], samples[index].isFixed ? fixedWeight : length + 1e-9};
        for (; !pools.empty() && pools.back().height < pool.height; pools.pop_back()) {
            const double weight = pool.weight + pools.back().weight;
            pool = {mix(pool.height, pools.back().height, pools.back().weight / weight), weight,
                    pool.count + pools.back().count};
        }
        pools.push_back(pool);
    }
    auto next = heights.begin();
    for (const Pool& pool : pools) {
        next = std::fill_n(next, pool.count, pool.height);
    }
}

/// On a gentle slope the steps of a DEM are far apart, so the smoothing reaches as far as the
/// profile stays within one step. A fall or a rapid stops it.
void widenOnGentleSlopes(std::vector<ProfileSample>& samples, const std::vector<double>& heights) {

    constexpr double greatestWidening = 8;
    for (std::size_t index = 0; index < samples.size(); ++index) {
        const auto above =
            std::ranges::lower_bound(heights, heights[index] + stepMetres, std::greater()) -
            heights.begin();
        const auto below =
            std::ranges::upper_bound(heights, heights[index] - stepMetres, std::greater()) -
            heights.begin() - 1;
        ProfileSample& sample = samples[index];
        const double gentle =
            std::min(sample.along - samples[above].along, samples[below].along - sample.along);
        sample.smoothing =
            std::clamp(gentle, sample.smoothing, greatestWidening * sample.smoothing);
    }
}

/// A running mean, which turns the steps of a whole-metre DEM into slopes.
std::vector<double> withoutSteps(const std::vector<ProfileSample>& samples,
                                 const std::vector<double>& heights) {
    std::vector<double> integrals{0};
    for (std::size_t index = 1; index < samples.size(); ++index) {
        integrals.push_back(integrals.back() + (samples[index].along - samples[index - 1].along) *
                                                   (heights[index - 1] + heights[index]) / 2);
    }
    const auto integralTo = [&](double along) {
        const auto after = std::ranges::upper_bound(samples.begin() + 1, samples.end() - 1, along,
                                                    {}, &ProfileSample::along) -
                           samples.begin();
        const double into = along - samples[after - 1].along;
        const double fraction =
            into / std::max(samples[after].along - samples[after - 1].along, 1e-9);
        return integrals[after - 1] + into * mix(heights[after - 1], heights[after], fraction / 2);
    };
    std::vector<double> smooth = heights;
    for (std::size_t index = 0; index < samples.size(); ++index) {
        const auto [along, height, smoothing, isFixed] = samples[index];
        const double radius =
            std::min({smoothing, along - samples.front().along, samples.back().along - along});
        if (radius > 1e-3 && !isFixed) {
            smooth[index] =
                (integralTo(along + radius) - integralTo(along - radius)) / (2 * radius);
        }
    }
    return smooth;
}

double noiseOf(const ProfileSample& sample) {
    return std::max(stepMetres, noiseSlope * sample.smoothing);
}

/// For each sample, the height of all the cliffs below it that stand out from the noise.
std::vector<double> liftsOf(const std::vector<Cliff>& cliffs,
                            const std::vector<ProfileSample>& samples,
                            const std::vector<double>& heights) {
    std::vector<double> lifts(heights.size());
    for (const Cliff& cliff : cliffs) {
        const bool isClear =
            heights[cliff.first] - heights[cliff.last] > 1.5 * noiseOf(samples[cliff.first]);
        for (int index = cliff.first; isClear && index < cliff.last; ++index) {
            lifts[index] = heights[index] - heights[index + 1];
        }
    }
    std::partial_sum(lifts.rbegin(), lifts.rend(), lifts.rbegin());
    return lifts;
}

} // namespace

bool fillHoles(std::vector<ProfileSample>& samples) {
    const auto isKnown = [](const ProfileSample& sample) {
        return !std::isnan(sample.height);
    };
    auto known = std::ranges::find_if(samples, isKnown);
    if (known == samples.end()) {
        return false;
    }
    for (auto sample = samples.begin(), next = known; sample != samples.end(); ++sample) {
        if (sample == next) {
            known = sample;
            next = std::find_if(sample + 1, samples.end(), isKnown);
        } else if (sample < known || next == samples.end()) {
            sample->height = known->height;
        } else {
            const double span = std::max(next->along - known->along, 1e-9);
            sample->height =
                mix(known->height, next->height, (sample->along - known->along) / span);
        }
    }
    return true;
}

std::vector<double> fallingProfile(std::vector<ProfileSample> samples,
                                   const CliffFinder& findCliffs) {
    if (!fillHoles(samples)) {
        return {};
    }
    std::vector<double> heights = withoutSpikes(samples);
    poolRises(samples, heights);
    // Cliffs are taken out while the rest is smoothed.
    const std::vector<double> lifts =
        liftsOf(findCliffs ? findCliffs(heights) : std::vector<Cliff>(), samples, heights);
    std::ranges::transform(heights, lifts, heights.begin(), std::minus());
    std::vector<ProfileSample> widened = samples;
    widenOnGentleSlopes(widened, heights);
    const std::vector<double> smooth = withoutSteps(widened, withoutSteps(widened, heights));
    for (std::size_t index = 0; index < samples.size(); ++index) {
        // Smoothing moves a height by no more than the DEM's noise, so a real rapid survives.
        const double noise = noiseOf(samples[index]);
        heights[index] = std::clamp(smooth[index], heights[index] - noise, heights[index] + noise);
    }
    poolRises(samples, heights);
    std::ranges::transform(heights, lifts, heights.begin(), std::plus());
    return heights;
}

} // namespace thalweg
