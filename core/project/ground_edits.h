#pragma once

// Edits of the rivers that read the ground.

#include "base/problem.h"
#include "editing/hand_edit.h"
#include "evaluator/evaluator.h"

namespace thalweg {

/// Fills the hollow at a point with a lake, up to a level or else to its spill point.
Document withFilledLake(Document document, Point at, std::optional<double> level,
                        Evaluator& evaluator);

/// Fills the hollow below a point, so that the shore passes through that point.
Document withLakeUpTo(Document document, Point shore, Evaluator& evaluator);

/// Floods all the ground under a level that is connected to a point.
Document withSea(Document document, Point at, double level, Evaluator& evaluator);

/// Sets what is given of a lake. One whose shore follows the ground is filled again to a new level.
Document withLakeDescribed(Document document, DescribeLake edit, Evaluator& evaluator);

/// Builds a structure. A dam that has a height also fills the valley behind it.
Document withStructure(Document document, StructureKind kind, const Anchor& at,
                       std::optional<double> height, Evaluator& evaluator);

/// Builds a structure in place of the one at `old`. A reservoir keeps its name and its depth.
Document withStructureReplaced(Document document, Point old, StructureKind kind, const Anchor& at,
                               std::optional<double> height, Evaluator& evaluator);

/// Moves the reach that is nearest to a point onto the floor of its valley.
Document withReachInValley(Document document, Point at, Evaluator& evaluator);

/// Turns the hydraulics of every level node on.
Document withHydraulics(Document document);
bool hasHydraulics(const Document& document);

/// The word for an edit that cures a problem, or null if there is none.
const char* cureNameOf(const Problem& problem);
Document cured(Document document, const Problem& problem, Evaluator& evaluator);

} // namespace thalweg
