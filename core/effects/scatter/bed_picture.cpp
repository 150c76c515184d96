#include "scatter/bed_picture.h"

#include "base/angles.h"

namespace thalweg {
namespace {

/// One pixel's values, in the order of the bands of `pictureOf`.
using BedSample = std::array<float, 7>;
constexpr int bedHeight = 6;
constexpr BedSample silt{0.09F, 0.075F, 0.055F, 0, 0, 0, 0};
constexpr int bedSamplesAcross = 2;

struct BedCorner {
    Point pixel;
    BedSample sample;
};

BedCorner bedCornerOf(const Prop& prop, const PropModel& model, int vertex, const Window& window) {
    const auto [x, y, z] = model.positions[vertex];
    const auto [along, aside, up] = prop.scales;
    const PropModel::Vector& own = model.normals[vertex];
    const Point flat = turnedTo(prop.axis, {own[0] / along, own[1] / aside});
    const Point normal = flat / std::hypot(norm(flat), own[2] / up);
    const PropModel::Vector& shade = model.colours[vertex];
    return {window.toPixels(prop.position + turnedTo(prop.axis, {x * along, y * aside})),
            {shade[0] * prop.colour[0], shade[1] * prop.colour[1], shade[2] * prop.colour[2], 1,
             static_cast<float>(normal.x), static_cast<float>(normal.y), std::max(z * up, 1e-4F)}};
}

void drawFromAbove(const std::array<BedCorner, 3>& corners, const Window& window,
                   std::vector<BedSample>& samples) {
    const Box box = boundsOf(std::array{corners[0].pixel, corners[1].pixel, corners[2].pixel})
                        .intersection({{}, {window.columns - 1.0, window.rows - 1.0}});
    const double area =
        cross(corners[1].pixel - corners[0].pixel, corners[2].pixel - corners[0].pixel);
    for (int row = static_cast<int>(std::ceil(box.low.y)); row <= box.high.y && area != 0; ++row) {
        for (int column = static_cast<int>(std::ceil(box.low.x)); column <= box.high.x; ++column) {
            const Point pixel{1.0 * column, 1.0 * row};
            BedSample sample{};
            bool isInside = true;
            for (int corner = 0; corner < 3 && isInside; ++corner) {
                const auto weight =
                    static_cast<float>(cross(corners[(corner + 1) % 3].pixel - pixel,
                                             corners[(corner + 2) % 3].pixel - pixel) /
                                       area);
                isInside = weight >= 0;
                std::ranges::transform(
                    sample, corners[corner].sample, sample.begin(),
                    [&](float sum, float value) { return sum + weight * value; });
            }
            BedSample& kept = samples[row * window.columns + column];
            kept = isInside && sample[bedHeight] > kept[bedHeight] ? sample : kept;
        }
    }
}

} // namespace

std::vector<Raster> pictureOf(std::span<const Prop> props, const Window& window) {
    const Window fine{window.northWest, window.pixelSize / bedSamplesAcross,
                      window.columns * bedSamplesAcross, window.rows * bedSamplesAcross};
    std::vector<BedSample> samples(static_cast<std::size_t>(fine.columns) * fine.rows, silt);
    std::vector<BedCorner> corners;
    for (const Prop& prop : props) {
        const PropModel& model = modelOf(prop.kind, 0);
        corners.clear();
        for (int vertex = 0; vertex < std::ssize(model.positions); ++vertex) {
            corners.push_back(bedCornerOf(prop, model, vertex, fine));
        }
        for (const auto& [first, second, third] : model.triangles) {
            drawFromAbove({corners[first], corners[second], corners[third]}, fine, samples);
        }
    }
    std::vector channels(silt.size(), Raster(window.columns, window.rows));
    for (int row = 0; row < fine.rows; ++row) {
        for (int column = 0; column < fine.columns; ++column) {
            for (std::size_t channel = 0; channel < channels.size(); ++channel) {
                channels[channel].at(column / bedSamplesAcross, row / bedSamplesAcross) +=
                    samples[row * fine.columns + column][channel] /
                    (bedSamplesAcross * bedSamplesAcross);
            }
        }
    }
    return channels;
}

} // namespace thalweg
