#pragma once

#include "bed/cross_section.h"
#include "level/water_level.h"

namespace thalweg {

/// Water that stands lower in a carved channel than the level for which that was shaped.
class LowWater {
public:
    /// The layout must outlive it.
    LowWater(const BankLayout& channel, const WaterLevels& levels, const WaterLevels& usual,
             const CrossSection& crossSection);

    struct Section {
        double width = 1; ///< The fraction of the channel's width that is wet.
        double depth = 0; ///< The mean over that.
    };

    const Section& at(int course, std::ptrdiff_t station) const {
        return sections_[course][station];
    }

    /// The water of the rivers whose banks were mapped, drawn back from those banks.
    std::vector<Polygon> mappedShores(const RiverNetwork& network,
                                      const std::stop_token& stop) const;

    void setDepths(WaterLevels& levels) const;

private:
    const BankLayout& channel_;
    std::vector<std::vector<Section>> sections_;
};

} // namespace thalweg
