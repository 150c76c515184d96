#pragma once

#include "editing/hand_edit.h"

// One function for each kind of hand edit. `edited` calls them, and checks what they leave.

namespace thalweg {

void perform(RiverNetwork& network, const DrawReach& edit);
void perform(RiverNetwork& network, const SplitReach& edit);
void perform(RiverNetwork& network, const JoinReaches& edit);
void perform(RiverNetwork& network, const ReverseReaches& edit);
void perform(RiverNetwork& network, const DeleteReaches& edit);
void perform(RiverNetwork& network, const DescribeReaches& edit);

void perform(RiverNetwork& network, const MovePoints& edit);
void perform(RiverNetwork& network, const InsertPoint& edit);
void perform(RiverNetwork& network, const DeletePoints& edit);
void perform(RiverNetwork& network, const SlideJunction& edit);
void perform(RiverNetwork& network, const DetachEnd& edit);
void perform(RiverNetwork& network, const Reroute& edit);

void perform(RiverNetwork& network, const AddBankOffsets& edit);
void perform(RiverNetwork& network, const ResetBanks& edit);
void perform(RiverNetwork& network, const RoundCorner& edit);

void perform(RiverNetwork& network, const DrawArea& edit);
void perform(RiverNetwork& network, const DeleteShore& edit);
void perform(RiverNetwork& network, const DragShore& edit);
void perform(RiverNetwork& network, const BrushShores& edit);

void perform(RiverNetwork& network, const FloodArea& edit);
void perform(RiverNetwork& network, const DescribeLake& edit);

void perform(RiverNetwork& network, const SetTangent& edit);
void perform(RiverNetwork& network, const SimplifyReaches& edit);

void perform(RiverNetwork& network, const LabelParts& edit);
void perform(RiverNetwork& network, const MoveParts& edit);
void perform(RiverNetwork& network, const PasteParts& edit);

void addStructure(RiverNetwork& network, StructureKind kind, const Anchor& at,
                  std::optional<double> height);
void makeConduit(RiverNetwork& network, const Anchor& from, const Anchor& to, bool isAqueduct);
void perform(RiverNetwork& network, const DeleteStructure& edit);

template <StructureKind Kind>
void perform(RiverNetwork& network, const AddStructure<Kind>& edit) {
    addStructure(network, Kind, edit.at, edit.height);
}

template <bool IsAqueduct>
void perform(RiverNetwork& network, const MakeConduit<IsAqueduct>& edit) {
    makeConduit(network, edit.from, edit.to, IsAqueduct);
}

/// Throws unless a number of an edit is in its range.
void requireWithin(const char* name, double value, double least, double greatest);

/// A line whose end is moved bends over this many times the distance.
inline constexpr double followingPerShift = 6;
inline constexpr double leastRadiusMetres = 0.05;
inline constexpr double greatestRadiusMetres = 1e5;

} // namespace thalweg
