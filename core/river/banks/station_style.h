#pragma once

#include "banks/course.h"

namespace thalweg {

/// What the project, the reach and the brushes together ask of the channel at one station.
class StationStyle {
public:
    StationStyle(const Hydraulics& hydraulics, const ChannelDesign& design, const Station& station);

    /// Returns one of several independent noises, with features some widths long, some metres to
    /// the left of the line as it was drawn.
    double noise(int number, double widths, double aside = 0) const;
    /// How far a dab acts on the station, from 0 to 1.
    double weightOf(const ChannelDab& dab) const;

    double naturalness = 0;
    ChannelType type = ChannelType::Automatic;
    BankType bank = BankType::Automatic;
    int seed = 0;
    std::vector<ChannelDab> dabs; ///< These may touch the station.

private:
    const Station& station_;
    // Near the rim of a stretch that was seeded anew, its noise is mixed with another's.
    int otherSeed_ = 0;
    double otherWeight_ = 0;
};

/// Each seed has this many noises.
inline constexpr int noisesPerSeed = 16;

} // namespace thalweg
