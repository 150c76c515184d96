#include "editing/hand_edit.h"

#include "base/error.h"
#include "base/parallel.h"
#include "editing/network_checks.h"
#include "editing/operations.h"
#include "editing/reach_surgery.h"
#include "editing/structures.h"
#include "network/carrying.h"
#include "network/hydraulics.h"

#include <algorithm>

namespace thalweg {
namespace {

template <typename Edit, typename... Kinds>
constexpr bool isAnyOf = (std::is_same_v<Edit, Kinds> || ...);

template <typename Edit>
bool changesDischarge(const Edit& edit) {
    if constexpr (isAnyOf<Edit, MovePoints>) {
        return edit.onto.has_value();
    } else if constexpr (isAnyOf<Edit, DescribeReaches>) {
        return edit.width || edit.depth;
    }
    return isAnyOf<Edit, DrawReach, SplitReach, JoinReaches, ReverseReaches, DeleteReaches,
                   DetachEnd, MakeConduit<false>, MakeConduit<true>, PasteParts>;
}

/// A measured discharge would swallow a new tributary's water, and one that is estimated from width
/// would change with a bank. So each reach's present discharge is stored as `settled`.
void settle(RiverNetwork& network) {
    if (std::ranges::all_of(network.reaches,
                            [](const auto& reach) { return reach->settled.has_value(); })) {
        return;
    }
    const Hydraulics hydraulics = balanceHydraulics(network);
    parallelInRuns(network.reaches.size(), [&](std::size_t index) {
        Reach reach = *network.reaches[index];
        if (!reach.discharge && !reach.settled) {
            reach.sources.discharge = ValueSource::WorkedOut;
        }
        reach.settled = hydraulics.flows[index].discharge;
        reach.discharge.reset();
        network.reaches[index] = std::make_shared<const Reach>(std::move(reach));
    });
}

template <typename Edit>
void performAndCheck(RiverNetwork& network, const Edit& edit) {
    if (changesDischarge(edit)) {
        settle(network);
    }
    if constexpr (isAnyOf<Edit, DrawReach, MovePoints, DeletePoints, JoinReaches, SlideJunction,
                          Reroute, SetTangent, SimplifyReaches, MoveParts, PasteParts>) {
        const RiverNetwork before = network;
        perform(network, edit);
        requireNoNewCrossing(before, network);
        requireFlowsAway(network);
    } else {
        perform(network, edit);
        // Taking reaches away, or resizing them, closes no circle.
        if (changesDischarge(edit) && !isAnyOf<Edit, DeleteReaches, DescribeReaches, DetachEnd>) {
            requireFlowsAway(network);
        }
    }
}

Point firstPlaceOf(const LabelParts& edit) {
    if (!edit.reaches.empty()) {
        return edit.reaches.front().point;
    }
    return edit.areas.empty() ? edit.structures.at(0) : edit.areas.front();
}

Point firstPlaceOf(const MoveParts& edit) {
    return edit.reaches.empty() ? edit.areas.at(0) : edit.reaches.front().point;
}

Point firstPlaceOf(const PasteParts& edit) {
    return edit.reaches.empty() ? edit.areas.at(0).polygon.at(0).at(0)
                                : edit.reaches.front().points.at(0);
}

template <typename Edit>
Point firstPlaceOf(const Edit& edit) {
    if constexpr (isAnyOf<Edit, DrawReach>) {
        return edit.points.at(0);
    } else if constexpr (isAnyOf<Edit, MovePoints, DeletePoints>) {
        return edit.points.at(0).point;
    } else if constexpr (requires { edit.at.point; }) {
        return edit.at.point;
    } else if constexpr (requires { edit.from.point; }) {
        return edit.from.point;
    } else if constexpr (isAnyOf<Edit, Reroute>) {
        return edit.reach.point;
    } else if constexpr (isAnyOf<Edit, JoinReaches>) {
        return edit.first.point;
    } else if constexpr (isAnyOf<Edit, AddBankOffsets>) {
        return edit.dabs.at(0).at.point;
    } else if constexpr (isAnyOf<Edit, SlideJunction, DragShore>) {
        return edit.to;
    } else if constexpr (isAnyOf<Edit, DetachEnd, RoundCorner>) {
        return edit.end.point;
    } else if constexpr (isAnyOf<Edit, DrawArea>) {
        return edit.shore.at(0);
    } else if constexpr (isAnyOf<Edit, DeleteShore, FloodArea, DescribeLake, DeleteStructure>) {
        return edit.at;
    } else if constexpr (isAnyOf<Edit, BrushShores>) {
        return edit.path.at(0);
    } else {
        return edit.reaches.at(0).point;
    }
}

} // namespace

void requireWithin(const char* name, double value, double least, double greatest) {
    if (!(value >= least && value <= greatest)) {
        throw Error("The {} cannot be {:g}. Make it {:g} to {:g}.", name, value, least, greatest);
    }
}

RiverNetwork edited(const RiverNetwork& before, const HandEdit& edit) {
    placeOf(edit); // Throws for an empty list of places, so no operation has to check.
    RiverNetwork network = before;
    std::visit([&](const auto& each) { performAndCheck(network, each); }, edit);
    if (movesLines(edit)) {
        network.structures.clear();
        for (Structure structure : before.structures) {
            if (const auto position = carried(structure.position, before, network)) {
                structure.position = *position;
                network.structures.push_back(std::move(structure));
            }
        }
    }
    drainFreedReservoirs(network);
    for (int index = 0; index < std::ssize(network.reaches); ++index) {
        const bool isSame =
            index < std::ssize(before.reaches) && network.reaches[index] == before.reaches[index];
        if (!isSame) {
            refitKnots(network, index);
        }
    }
    if (!std::holds_alternative<LabelParts>(edit)) {
        requireLocksKept(before, network);
    }
    return network;
}

HandEdit structureEdit(StructureKind kind, const Anchor& at, std::optional<double> height) {
    if (kind == StructureKind::Weir) {
        return AddStructure<StructureKind::Weir>{at, height};
    }
    return kind == StructureKind::Step ? HandEdit(AddStructure<StructureKind::Step>{at, height})
                                       : AddStructure<StructureKind::Dam>{at, height};
}

bool movesLines(const HandEdit& edit) {
    return std::visit(
        []<typename Edit>(const Edit&) {
            return isAnyOf<Edit, MovePoints, DeletePoints, DeleteReaches, SlideJunction, Reroute,
                           InsertPoint, SetTangent, SimplifyReaches, MoveParts>;
        },
        edit);
}

const char* nameOf(const HandEdit& edit) {
    return std::visit([](const auto& each) { return each.name; }, edit);
}

Point placeOf(const HandEdit& edit) {
    try {
        return std::visit([](const auto& each) { return firstPlaceOf(each); }, edit);
    } catch (const std::out_of_range&) {
        throw Error("The edit \"{}\" names no place. Give it one.", nameOf(edit));
    }
}

} // namespace thalweg
