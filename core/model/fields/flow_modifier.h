#pragma once

#include "base/box.h"
#include "base/hash.h"

#include <memory>
#include <stop_token>
#include <vector>

namespace thalweg {

class FlowField;
class StreamFunctionDelta;

/// Something that changes the flow in one part of the map, such as a stroke of the comb. It is
/// fitted anew to whatever banks there are.
class FlowModifier {
public:
    virtual ~FlowModifier() = default;

    virtual Key key() const = 0;
    /// Of all the water that it reads or changes.
    virtual Box bounds() const = 0;
    /// It is one moment of a run that is under way.
    virtual bool isPassing() const { return false; }

    /// The most that it raises or lowers the water's level, in metres.
    virtual double greatestRise() const { return 0; }
    virtual double riseAt(Point /*point*/) const { return 0; }

    virtual StreamFunctionDelta streamDeltaOn(const FlowField& field,
                                              const std::stop_token& stop) const = 0;
};

using FlowModifiers = std::vector<std::shared_ptr<const FlowModifier>>;

} // namespace thalweg
