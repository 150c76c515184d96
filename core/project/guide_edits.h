#pragma once

// Edits that place simulations and waterfalls, and guide their water.

#include "node_data/guides.h"
#include "setups/falls.h"

namespace thalweg {

Document withGuide(Document document, const std::string& id, Guide guide);

/// The last simulation node whose extent holds a point, or null.
const Node* simulationAt(const Document& document, Point point);
/// An edit that gives a guide to the simulation that it first passes through.
Document withSimulationGuide(const Document& document, Guide guide);

/// Sets the line of a waterfall node. If `id` is empty it adds one, and gives its id.
Document withFallAlong(Document document, const Segment& line, std::string& id);
/// Gives a guide to the waterfall that it first passes through.
Document withFallGuide(const Document& document, const Water& water, Guide guide);

} // namespace thalweg
