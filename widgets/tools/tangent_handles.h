#pragma once

// The tangent handles of the selected curves.

#include "tools/tool.h"

namespace thalweg {

struct TangentHandle {
    const Reach* reach = nullptr;
    Point knot;
    Point tip;
    bool isAhead = true; ///< It points downstream.
};

/// They are those of the selected knots or, if none is selected, of all the knots in view.
std::vector<TangentHandle> tangentHandlesIn(const Session& session, const Box& view);

std::optional<TangentHandle> tangentUnder(const std::vector<TangentHandle>& handles,
                                          const Pointer& pointer);

void markTangents(const std::vector<TangentHandle>& handles, Marks& marks);

Gesture dragTangent(Session& session, const TangentHandle& handle, const Pointer& start);

} // namespace thalweg
