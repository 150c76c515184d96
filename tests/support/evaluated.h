#pragma once

#include "preview/world.h"
#include "waves/crests.h"

namespace thalweg {

/// For a test that needs the exact widths and depths that it gives.
Document withPlainChannels(Document document);

/// A document's water, to be read at single points.
class Evaluated {
public:
    explicit Evaluated(const Document& document,
                       const std::shared_ptr<Evaluator>& evaluator = std::make_shared<Evaluator>());

    /// 0 on land.
    Point velocityAt(Point point) const;
    double foamAt(Point point) const;
    /// Those of one obstacle.
    Crests crestsOf(std::size_t obstacle, std::optional<double> seconds = {}) const;
    std::vector<std::string> problemKinds() const;

    World world;
};

} // namespace thalweg
