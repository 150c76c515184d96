#pragma once

// Edits of what users pin and paint on the map. Each acts on the active node of its type.

#include "node_data/brush_data.h"
#include "node_data/channel_data.h"
#include "node_data/comb_data.h"
#include "node_data/erosion_marks.h"
#include "node_data/foam_data.h"
#include "node_data/pin_data.h"

#include <functional>

namespace thalweg {

/// Those of the annotations node that the export takes its water through.
const std::vector<FlowPin>& pinsOf(const Document& document);

/// Adds an annotations node before the flow node if there is none.
Document setPins(Document document, std::vector<FlowPin> pins);

/// In place of a pin of the same kind at the same point.
Document addPin(Document document, const FlowPin& pin);

Document removePin(Document document, const FlowPin& pin);

/// An edit that adds touches of the brush, in turn. Adds a foam node if there is none.
Document paintFoam(Document document, std::span<const FoamDab> dabs);

/// Those of the active comb node, in the order in which they act.
std::span<const CombStroke> combStrokesOf(const Document& document);
/// An edit of those. It adds a comb node if there is none.
Document editCombStrokes(Document document,
                         const std::function<void(std::vector<CombStroke>&)>& change);

/// Those of the active erosion node, or none.
const ErosionMarks& erosionMarksOf(const Document& document);
/// An edit of those. It adds an erosion node if there is none.
Document editErosionMarks(Document document, const std::function<void(ErosionMarks&)>& change);

/// A project that has no channel node gets one that leaves its channels plain elsewhere.
Document paintChannel(Document document, const ChannelDab& dab);
/// Takes away the dabs whose middles lie within a circle.
Document eraseChannelDabs(Document document, Point centre, double radius);
std::span<const ChannelDab> channelDabsOf(const Document& document);

/// Adds a touch to the pebbles, reeds, particles or wattle. A node that this adds has only what is
/// brushed.
Document paintWithBrush(Document document, const NodeType& type, const ScatterDab& dab);

} // namespace thalweg
