#pragma once

#include "depth_averaged/comb_stroke.h"
#include "fields/flow_modifier.h"

namespace thalweg {

class Combing : public FlowModifier {
public:
    explicit Combing(CombStroke stroke) : stroke_(std::move(stroke)) {}

    Key key() const override { return stroke_.key(); }
    Box bounds() const override { return boundsOf(stroke_.points).grown(1.25 * stroke_.range()); }
    StreamFunctionDelta streamDeltaOn(const FlowField& field,
                                      const std::stop_token& stop) const override;

private:
    Box movedWater() const { return boundsOf(stroke_.points).grown(stroke_.range()); }
    double cellSizeOn(const FlowField& field, const std::stop_token& stop) const;

    CombStroke stroke_;
};

} // namespace thalweg
