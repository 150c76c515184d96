#include "banks/channel_design.h"

#include "base/memory.h"
#include "base/perlin.h"

namespace thalweg {

ChannelDesign::ChannelDesign(const ChannelSettings& settings, std::vector<ChannelDab> dabs)
    : settings_(settings), dabs_(std::move(dabs)) {
    std::vector<Box> boxes(dabs_.size());
    std::ranges::transform(dabs_, boxes.begin(), &ChannelDab::bounds);
    bounds_ = BoxIndex(boxes);
}

std::vector<ChannelDab> ChannelDesign::dabsTouching(const Box& box) const {
    std::vector<ChannelDab> near;
    for (const int number : dabs_.empty() ? std::vector<int>() : bounds_.touching(box)) {
        near.push_back(dabs_[number]);
    }
    return near;
}

std::size_t ChannelDesign::bytes() const {
    return sizeof(ChannelDesign) + bytesOf(dabs_) + bounds_.bytes();
}

double channelNoise(Point point, double size, int seed) {
    constexpr double perlinDeviation = 0.35;
    // A river that ran along the lattice would meet the noise's zeros at even steps.
    const Point turned = turnedTo({0.8, 0.6}, point);
    int octave = 0;
    const double coarseness = 2 * std::frexp(size, &octave) - 1;
    const auto at = [&](int power) {
        return perlinNoise(turned * std::ldexp(1.0, -power) + Point{0.37, 0.61}, 64 * seed + power);
    };
    return mix(at(octave - 1), at(octave), coarseness) /
           (perlinDeviation * std::sqrt(1 - 2 * coarseness * (1 - coarseness)));
}

double revetmentAt(std::span<const ChannelDab> dabs, Point point) {
    const auto last = std::find_if(dabs.rbegin(), dabs.rend(), [&](const ChannelDab& dab) {
        return dab.kind == DabKind::Revetment && distance(dab.position, point) <= dab.radius;
    });
    return last == dabs.rend() ? 0 : last->amount;
}

} // namespace thalweg
