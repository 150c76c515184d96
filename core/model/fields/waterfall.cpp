#include "fields/waterfall.h"

#include "base/error.h"
#include "free_surface/isosurface.h"

namespace thalweg {
namespace {

/// In the order of the run's map "facts". The box's corner is that of the run's window.
template <typename Facts>
auto numbersOf(Facts& facts) {
    auto& box = facts.box;
    return std::array{&box.axis.x,     &box.axis.y,      &box.floor,    &box.size[0],
                      &box.size[1],    &box.size[2],     &facts.margin, &facts.framesInSecond,
                      &facts.topLevel, &facts.poolLevel, &facts.inflow, &facts.outflow};
}

} // namespace

void FallFacts::putInto(SimulationCache& run) const {
    run.window = {box.corner, 1, static_cast<int>(numbersOf(*this).size()), 1};
    Raster& numbers = run.maps["facts"] = Raster(run.window.columns, 1);
    std::ranges::transform(numbersOf(*this), numbers.values.begin(),
                           [](const double* number) { return static_cast<float>(*number); });
}

Waterfall::Waterfall(std::string nodeId, const FallBox& wanted,
                     std::shared_ptr<const SimulationCache> run)
    : id_(std::move(nodeId)), wanted_(wanted), run_(std::move(run)), facts_{wanted} {
    if (!run_) {
        return;
    }
    const std::vector<float>& values = run_->map("facts").values;
    const auto numbers = numbersOf(facts_);
    if (values.size() < numbers.size()) {
        throw Error("Node {} has a run that was made by a different type of node. Run it again.",
                    id_);
    }
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        *numbers[index] = values[index];
    }
    facts_.box.corner = run_->window.northWest;
}

int Waterfall::frameAt(double seconds) const {
    return static_cast<int>(
        std::fmod(std::max(seconds, 0.0) * facts_.framesInSecond + 1e-6, frameCount()));
}

Isosurface Waterfall::frame(int number) const {
    return unpackIsosurface(run_->frames.at(number));
}

} // namespace thalweg
