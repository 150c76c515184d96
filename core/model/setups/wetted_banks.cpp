#include "setups/wetted_banks.h"

#include "editing/reach_surgery.h"
#include "level/low_water.h"
#include "level/surveyed_shore.h"
#include "setups/borrowed_levels.h"

namespace thalweg {
namespace {

/// Narrows each line that has its own banks to the fraction of its width that is wet.
void narrowLines(const BankLayout& channel, const LowWater& low, RiverNetwork& network) {
    constexpr double radiusWidths = 1.5;
    for (int index = 0; index < std::ssize(network.reaches); ++index) {
        if (!channel.ofReaches[index]) {
            continue;
        }
        const Span& span = *channel.ofReaches[index];
        const auto stations = channel.stations(span).subspan(1);
        // Offsets one radius apart add up to a constant, across the end of a reach too.
        const double length = stations.back().place;
        const double count = std::ceil(length / (radiusWidths * stations.back().width));
        Reach& reach = ownReach(network, index);
        for (int step = 0; step < count; ++step) {
            const double along = (step + 0.5) * length / count;
            const auto near = std::ranges::lower_bound(stations.begin(), stations.end() - 1, along,
                                                       {}, &Station::place);
            const double amount =
                std::log(low.at(span.course, span.first + 1 + (near - stations.begin())).width);
            reach.bankOffsets.push_back({BankOffsetKind::Width, along, length / count, amount});
            const bool opens = step == 0 && span.first == 0;
            const bool closes = step + 1 == count && !channel.endsAtSection(span);
            for (const double beyond :
                 {opens ? -along : along, closes ? 2 * length - along : along}) {
                if (beyond != along) {
                    reach.bankOffsets.push_back(
                        {BankOffsetKind::Width, beyond, length / count, amount});
                }
            }
        }
    }
}

void addRiverAreas(std::vector<Polygon> polygons, RiverNetwork& network) {
    for (Polygon& polygon : polygons) {
        network.areas.push_back(std::make_shared<const WaterArea>(
            WaterArea{.polygon = std::move(polygon), .kind = AreaKind::River}));
    }
}

/// Moves each surveyed line into the water that was found. An end that meets another line stays.
void centreSurveyedLines(const Hydraulics& hydraulics, const BankLayout& channel,
                         const WaterLevels& levels, const Ground& ground, RiverNetwork& network) {
    for (int index = 0; index < std::ssize(network.reaches); ++index) {
        if (hydraulics.flows[index].isSurveyed && channel.ofReaches[index]) {
            Polyline line = wetCentreLine(channel, *channel.ofReaches[index], levels, ground);
            const Polyline& old = network.reaches[index]->points;
            line.front() = hydraulics.graph.above(index).degree() > 1 ? old.front() : line.front();
            line.back() = hydraulics.graph.below(index).degree() > 1 ? old.back() : line.back();
            Reach& reach = ownReach(network, index);
            reach.bankOffsets.clear();
            redraw(reach, std::move(line));
        }
    }
}

} // namespace

std::optional<WettedBanks> wettedBanksOf(const Hydraulics& hydraulics, const BankLayout& channel,
                                         const WaterLevels& levels, const WaterLevels* usual,
                                         const CrossSection& crossSection, const Ground& ground,
                                         const MeshesInWater& meshes, const std::stop_token& stop) {
    std::vector<Polygon> found = ground.sampler && !levels.flows.empty()
                                     ? surveyedShores(channel, levels, ground, stop)
                                     : std::vector<Polygon>();
    if (found.empty() && usual == nullptr && meshes.empty()) {
        return std::nullopt;
    }
    Hydraulics wetted = hydraulics;
    WaterLevels lowered = levels;
    if (usual != nullptr) {
        const LowWater low(channel, levels, *usual, crossSection);
        narrowLines(channel, low, wetted.network);
        std::erase_if(wetted.network.areas,
                      [](const auto& area) { return area->kind == AreaKind::River; });
        addRiverAreas(low.mappedShores(hydraulics.network, stop), wetted.network);
        low.setDepths(lowered);
    }
    if (!found.empty()) {
        addRiverAreas(std::move(found), wetted.network);
        centreSurveyedLines(hydraulics, channel, levels, ground, wetted.network);
    }
    Obstacles obstacles = channel.obstacles->all();
    std::ranges::copy(meshes.sections, std::back_inserter(obstacles));
    BankLayout layout = layOutBanks(wetted, channel.settings, stop,
                                    std::make_shared<ObstacleSet>(std::move(obstacles)));
    WaterLevels borrowed = borrowLevels(channel, lowered, layout);
    borrowed.shoals = meshes.shoals;
    return WettedBanks{std::move(layout), std::move(borrowed)};
}

} // namespace thalweg
