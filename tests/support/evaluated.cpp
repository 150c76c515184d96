#include "support/evaluated.h"

#include "base/error.h"
#include "document/edits.h"
#include "region_effects/foam_map.h"
#include "region_effects/shockwaves.h"

namespace thalweg {
namespace {

Window pixelAt(Point point) {
    constexpr double side = 1.0 / 1024;
    return {point + Point{-side, side} / 2, side, 1, 1};
}

} // namespace

Evaluated::Evaluated(const Document& document, const std::shared_ptr<Evaluator>& evaluator)
    : world(evaluateWorld(evaluator, document)) {
    if (!world.error.empty()) {
        throw Error("{}", world.error);
    }
}

Point Evaluated::velocityAt(Point point) const {
    return world.source().flowIn(pixelAt(point)).velocityAt(0, 0);
}

double Evaluated::foamAt(Point point) const {
    return foamIn(world.source(), pixelAt(point)).at(0, 0);
}

Crests Evaluated::crestsOf(std::size_t obstacle, std::optional<double> seconds) const {
    Crests crests;
    const Obstacles& all = world.water->field.layout().obstacles->all();
    if (const auto flow = nearFlowOf(world.source(), *all.at(obstacle))) {
        world.water->waves->trace(*flow, seconds, crests);
    }
    return crests;
}

std::vector<std::string> Evaluated::problemKinds() const {
    std::vector<std::string> kinds(world.water->problems.size());
    std::ranges::transform(world.water->problems, kinds.begin(), &Problem::kind);
    return kinds;
}

Document withPlainChannels(Document document) {
    return applyAssignment(std::move(document), "channel.naturalness=0");
}

} // namespace thalweg
