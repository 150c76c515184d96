#include "waves/wave_trains.h"

namespace thalweg {

Key WaveTrains::key() const {
    Key key = 0;
    for (const WaveSettings& train : all) {
        key = hashOf(key, train.key());
    }
    return key;
}

CrestProfile WaveTrains::crestProfile() const {
    double amplitude = 0;
    std::vector<double> heights;
    for (const WaveSettings& train : all) {
        amplitude += train.amplitude;
        heights.resize(std::max(heights.size(), train.profile.size()));
    }
    if (all.size() == 1 || amplitude == 0) {
        return all.front().crestProfile();
    }
    double ripples = 0;
    for (const WaveSettings& train : all) {
        const double weight = train.amplitude / amplitude;
        const auto spans = static_cast<double>(heights.size() + 1);
        for (int knot = 0; knot < std::ssize(heights); ++knot) {
            heights[knot] += weight * train.crestProfile().at(2 * (knot + 1) / spans - 1, 0).height;
        }
        ripples += weight * train.ripples;
    }
    return {heights, ripples};
}

void WaveTrains::trace(const NearFlow& flow, std::optional<double> seconds, Crests& crests) const {
    for (const WaveSettings& train : all) {
        traceCrests(flow, train, seconds, crests);
    }
}

} // namespace thalweg
