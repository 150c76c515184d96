#include "editing/brush.h"

#include "base/easing.h"
#include "base/error.h"
#include "geometry/polygon.h"
#include "geometry/polyline.h"

namespace thalweg {
namespace {

constexpr double longestStrokeRadii = 2000;
constexpr int smoothingPasses = 3;

void smoothRound(Polyline& bank, bool isClosed, Point centre, double radius) {
    const Polyline before = bank;
    const int fixed = isClosed ? 0 : 1;
    for (int index = fixed; index < std::ssize(bank) - fixed; ++index) {
        const double weight = smootherStep(2 * (1 - distance(before[index], centre) / radius));
        const Point between = mix(around(before, index - 1), around(before, index + 1), 0.5);
        bank[index] = mix(before[index], between, weight / 2);
    }
}

} // namespace

Polyline brushed(Polyline bank, bool isClosed, const Polyline& path, double radius, bool smooths) {
    if (lengthOf(path) > longestStrokeRadii * radius) {
        throw Error("The stroke is too long for so small a brush. Use a larger one.");
    }
    const Polyline dabs = densified(path, brushSpacing(radius));
    for (std::size_t dab = 0; dab < dabs.size(); ++dab) {
        for (int pass = 0; smooths && pass < smoothingPasses; ++pass) {
            smoothRound(bank, isClosed, dabs[dab], radius);
        }
        if (!smooths && dab > 0) {
            for (Point& point : bank) {
                point += (dabs[dab] - dabs[dab - 1]) *
                         smootherStep(1 - distance(point, dabs[dab - 1]) / radius);
            }
        }
    }
    return bank;
}

} // namespace thalweg
