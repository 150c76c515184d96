#pragma once

#include "document/document.h"
#include "foam/foam.h"

namespace thalweg {

struct FoamData : NodeData {
    void add(FoamDab dab);

    Key key() const override { return hashOf(dabs); }

    Json toJson() const override;

    static std::shared_ptr<const NodeData> fromJson(const Json& json);

    std::vector<FoamDab> dabs;
};

/// Its order is not read.
FoamDab foamDabFromJson(const Json& json);

} // namespace thalweg
