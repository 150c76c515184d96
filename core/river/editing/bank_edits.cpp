#include "base/error.h"
#include "editing/operations.h"
#include "editing/reach_surgery.h"
#include "geometry/polyline.h"

#include <algorithm>
#include <map>

namespace thalweg {
namespace {

constexpr double farthestBankWidths = 20;
constexpr double greatestSizeFactor = 100;

/// Returns the bank offsets of a reach and of its continuations that may act on a stretch of it.
std::vector<BankOffset> bankOffsetsAround(const RiverNetwork& network, int index, double from,
                                          double to) {
    const double range = to - from;
    std::vector<BankOffset> bankOffsets = network.reaches[index]->bankOffsets;
    for (const bool downstream : {false, true}) {
        double edge = downstream ? lengthOf(network.reaches[index]->points) : 0;
        for (int reach = index; edge > from - range && edge < to + range;) {
            reach = straightOn(network, reach, downstream);
            if (reach < 0) {
                break;
            }
            const double length = lengthOf(network.reaches[reach]->points);
            for (BankOffset bankOffset : network.reaches[reach]->bankOffsets) {
                bankOffset.along += downstream ? edge : edge - length;
                bankOffsets.push_back(bankOffset);
            }
            edge += downstream ? length : -length;
        }
    }
    return bankOffsets;
}

void requireSoundShape(const RiverNetwork& network, int index,
                       const std::vector<BankOffset>& added) {
    constexpr int stepsEachWay = 8;
    double from = infinity;
    double to = -infinity;
    for (const BankOffset& bankOffset : added) {
        from = std::min(from, bankOffset.along - bankOffset.radius);
        to = std::max(to, bankOffset.along + bankOffset.radius);
    }
    const std::vector<BankOffset> bankOffsets = bankOffsetsAround(network, index, from, to);
    for (const BankOffset& changed : added) {
        for (int step = 1 - stepsEachWay; step < stepsEachWay; ++step) {
            Shaping shaping;
            for (const BankOffset& bankOffset : bankOffsets) {
                shaping.add(bankOffset, changed.along + changed.radius * step / stepsEachWay);
            }
            if (shaping.openFraction() < leastOpenFraction && changed.amount < 0) {
                throw Error("The banks would cross. Move the other bank first.");
            }
            if (std::max(std::abs(shaping.left), std::abs(shaping.right)) > farthestBankWidths) {
                throw Error(
                    "A bank moves {:g} widths at most. Draw a lake, or move the centre line.",
                    farthestBankWidths);
            }
            if (std::max(std::abs(shaping.width), std::abs(shaping.depth)) >
                std::log(greatestSizeFactor)) {
                throw Error("A stretch can differ from its reach {:g}-fold at most. Set the size "
                            "of the whole reach.",
                            greatestSizeFactor);
            }
        }
    }
}

void addBankOffset(Reach& reach, const BankOffset& bankOffset) {
    const auto twin = std::ranges::find_if(reach.bankOffsets, [&](const BankOffset& other) {
        return other.kind == bankOffset.kind && other.radius == bankOffset.radius &&
               std::abs(other.along - bankOffset.along) < 1e-3;
    });
    if (twin == reach.bankOffsets.end()) {
        reach.bankOffsets.push_back(bankOffset);
    } else {
        twin->amount += bankOffset.amount;
    }
}

} // namespace

void perform(RiverNetwork& network, const AddBankOffsets& edit) {
    std::map<int, std::vector<BankOffset>> added;
    for (const BankOffsetDab& dab : edit.dabs) {
        requireWithin("radius", dab.radius, leastRadiusMetres, greatestRadiusMetres);
        const ReachPlace place = locate(network, dab.at);
        added[place.reach].push_back({place.isReversed ? mirrored(dab.kind) : dab.kind, place.along,
                                      dab.radius, dab.amount});
    }
    for (const auto& [index, bankOffsets] : added) {
        Reach& reach = ownReach(network, index);
        for (const BankOffset& bankOffset : bankOffsets) {
            addBankOffset(reach, bankOffset);
        }
    }
    for (const auto& [index, bankOffsets] : added) {
        requireSoundShape(network, index, bankOffsets);
    }
}

void perform(RiverNetwork& network, const ResetBanks& edit) {
    for (const Anchor& anchor : edit.reaches) {
        Reach& reach = ownReach(network, locateWhole(network, anchor).reach);
        reach.bankOffsets.clear();
        reach.startCorners = reach.endCorners = {};
    }
}

void perform(RiverNetwork& network, const RoundCorner& edit) {
    requireWithin("rounding", edit.widths, 0, greatestRoundingWidths);
    const ReachPlace place = locate(network, edit.end);
    Reach& reach = ownReach(network, place.reach);
    CornerRounding& corners =
        place.along < lengthOf(reach.points) / 2 ? reach.startCorners : reach.endCorners;
    corners[edit.isLeft != place.isReversed ? 0 : 1] = edit.widths;
}

} // namespace thalweg
